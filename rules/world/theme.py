"""A theme renames the game's words on pages."""

from functools import cache
from importlib.resources import files

import msgspec


class Theme(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    words: dict[str, str]
    # The folder beside it that holds what its court is played with.
    catalogue: str = "infernal"


@cache
def themes() -> dict[str, Theme]:
    entries = sorted(files(__package__).joinpath("themes").iterdir(), key=lambda f: f.name)
    return {
        file.name.removesuffix(".toml"): msgspec.toml.decode(file.read_bytes(), type=Theme)
        for file in entries
        if file.is_file()
    }
