"""What abilities, attachments and cards do to the troops that bear them, as data."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

Arm = Literal["ranged", "melee", "infernal"]
ARMS: tuple[Arm, ...] = ("ranged", "melee", "infernal")

# In the order of the moments at which they act. The last two act outside the clash.
Deed = Literal[
    "initiative",
    "raise",
    "lower",
    "first",
    "lengthen",
    "shorten",
    "amplify",
    "resist",
    "reflect",
    "regenerate",
    "grow",
    "wane",
    "glory",
    "stride",
]

TEXTS: dict[Deed, str] = {
    "initiative": "+{n} to the roll for advantage.",
    "raise": "+{n} {arm}.",
    "lower": "The enemy has −{n} {arm}.",
    "first": "{arm} is compared first.",
    "lengthen": "A clash lasts {rounds} more.",
    "shorten": "A clash lasts {rounds} less.",
    "amplify": "Each {arm} blow it strikes deals {n} more damage.",
    "resist": "Each {arm} blow it suffers deals {n} less damage.",
    "reflect": "Returns up to {n} damage of each {arm} blow it survives.",
    "regenerate": "After each round, {n},000 of the men it has lost rise again.",
    "grow": "+{n} {arm} after each round.",
    "wane": "−{n} {arm} after each round.",
    "glory": "+{n} Glory for each battle it wins.",
    "stride": "Crosses rough ground as if it were plain.",
}


class Effect(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    does: Deed
    amount: Annotated[int, Meta(ge=1, le=100)] = 1
    arm: Arm | None = None
    # The name of the ability, attachment or card that it comes from, filled in for a battle.
    source: str = ""

    def __post_init__(self) -> None:
        if ("{arm}" in TEXTS[self.does]) != bool(self.arm):
            raise ValueError(f"{self.does!r} {'takes no' if self.arm else 'needs an'} arm")

    def describe(self, words: Mapping[str, str]) -> str:
        rounds = "1 round" if self.amount == 1 else f"{self.amount} rounds"
        arm = words[self.arm] if self.arm else ""
        return TEXTS[self.does].format(n=self.amount, arm=arm, rounds=rounds)
