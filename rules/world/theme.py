"""A theme is one file in `themes/`. It renames the game's words on pages."""

from functools import cache
from importlib.resources import files

import msgspec

WORDS = {"legion", "legions", "stronghold", "strongholds", "ranged", "melee", "infernal"}


class Theme(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    words: dict[str, str]
    # The folder beside it that holds what its court is played with.
    catalogue: str = "infernal"
    # Among the site's static files.
    stylesheet: str = ""

    def __post_init__(self) -> None:
        if self.words.keys() != WORDS:
            raise ValueError(f"{self.name}: the words to give are {', '.join(sorted(WORDS))}")


@cache
def themes() -> dict[str, Theme]:
    entries = sorted(files(__package__).joinpath("themes").iterdir(), key=lambda f: f.name)
    return {
        file.name.removesuffix(".toml"): msgspec.toml.decode(file.read_bytes(), type=Theme)
        for file in entries
        if file.is_file()
    }
