"""What rituals and event cards do, and at what they are aimed."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from rules.world.catalogue.boons import Boon, describe_boon

Aim = Literal[
    "self",
    "rival",
    "enemy",
    "everyone",
    "anyone",
    "leaders",
    "legion",
    "own_legion",
    "mirror",
    "canton",
    "world",
]
Scope = Literal["state", "legion", "mirror", "canton", "world"]


class Sense(NamedTuple):
    scope: Scope
    text: str


AIMS: dict[Aim, Sense] = {
    "self": Sense("state", "Affects you."),
    "rival": Sense("state", "Aimed at a state that is not your ally."),
    "enemy": Sense("state", "Aimed at a state that you may fight."),
    "everyone": Sense("state", "Affects every state, yours too."),
    "anyone": Sense("state", "Affects one state at random, perhaps yours."),
    "leaders": Sense("state", "Affects whoever has most Glory."),
    "legion": Sense("legion", "Aimed at a hostile {legion} anywhere."),
    "own_legion": Sense("legion", "Aimed at one of your {legions}."),
    "mirror": Sense("mirror", "Aimed at one of your {legions} and empty cantons of your own."),
    "canton": Sense("canton", "Aimed at any canton."),
    "world": Sense("world", ""),
}

# By name. The court fills it as it is imported: see `rules.court.casting.working`.
WORKS: dict[str, Sense] = {}


class Working(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # One of `WORKS`.
    does: str
    amount: Annotated[int, Meta(ge=-100, le=100)] = 0
    turns: Annotated[int, Meta(ge=0, le=100)] = 0
    boon: Boon | None = None
    # One of the catalogue's strangers.
    troops: str = ""

    def __post_init__(self) -> None:
        if self.does not in WORKS:
            raise ValueError(f"there is no working {self.does!r}")
        text = WORKS[self.does].text
        for field in ("turns", "boon", "troops"):
            if (f"{{{field}}}" in text) != bool(getattr(self, field)):
                raise ValueError(f"{self.does!r} lacks `{field}`, or has no use for it")
        if "{n}" in text and self.amount < 1:
            raise ValueError(f"{self.does!r} needs an amount above zero")

    def describe(self, words: Mapping[str, str], troops: str = "") -> str:
        return WORKS[self.does].text.format(
            n=self.amount,
            signed=f"{self.amount:+}".replace("-", "−"),
            turns=self.turns,
            boon=describe_boon(self.boon, self.amount, words) if self.boon else "",
            troops=troops,
            **words,
        )
