"""What powers, perks, places, relics and omens do for a whole state. They add up."""

from collections.abc import Mapping
from typing import Annotated, Literal

from msgspec import Meta

Boon = Literal[
    "slots",
    "hand",
    "offered",
    "kept",
    "richness",
    "stipend",
    "income",
    "renown",
    "battle_glory",
    "scorn",
    "card_strength",
    "vigour",
    "potency",
    "resistance",
    "havoc",
    "decoys",
    "decoy_turns",
]
Boons = dict[Boon, Annotated[int, Meta(ge=-100, le=100)]]

TEXTS: dict[Boon, str] = {
    "slots": "{n} order slot{s}",
    "hand": "{n} event card{s} in hand",
    "offered": "{n} tribute card{s} offered",
    "kept": "{n} tribute card{s} kept",
    "richness": "{n} to the most that a tribute card can hold",
    "stipend": "{n} resource{s} each turn",
    "income": "{n} Political each turn",
    "renown": "{n} Glory each turn",
    "battle_glory": "{n} Glory for each battle won",
    "scorn": "{n} Glory moved when a rival swallows an insult",
    "card_strength": "{n} to what new combat cards raise and lower",
    "vigour": "{n} hit point{s} in duels",
    "potency": "{n} to ritual rolls",
    "resistance": "{n} resistance to rituals",
    "havoc": "{n},000 men killed whenever one {legion} is harmed",
    "decoys": "{n} decoy{s} at each casting",
    "decoy_turns": "{n} turn{s} of life for decoys",
}


def describe_boon(boon: Boon, amount: int, words: Mapping[str, str]) -> str:
    signed = f"{amount:+}".replace("-", "−")
    return TEXTS[boon].format(n=signed, s="" if abs(amount) == 1 else "s", **words)


def describe_boons(boons: Boons, words: Mapping[str, str]) -> list[str]:
    return [f"{describe_boon(boon, amount, words)}." for boon, amount in boons.items()]
