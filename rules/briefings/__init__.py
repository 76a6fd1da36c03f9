"""The briefings that ship with Regency."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import msgspec

from rules.briefings.hexes import hex_briefing
from rules.briefings.infernal import SEATS, infernal_briefing
from rules.world.briefing import Briefing


class Shipped(NamedTuple):
    name: str
    blurb: str
    # How many states it can seat.
    states: range
    # From the number of states and a seed, which only generated maps use.
    build: Callable[[int, str], Briefing]


@cache
def _stored(name: str) -> Briefing:
    return msgspec.json.decode(files(__name__).joinpath(f"{name}.json").read_bytes(), type=Briefing)


SHIPPED = {
    "europe-1805": Shipped(
        "Europe 1805",
        "Six powers, real coasts, and a war already begun.",
        range(6, 7),
        lambda *_: _stored("europe-1805"),
    ),
    "hexes": Shipped(
        "Generated hex map",
        "A new world each time, its edges joined and its starts fair.",
        range(2, 13),
        hex_briefing,
    ),
    "infernal": Shipped(
        "The Empty Throne",
        "Archfiends at court: tribute, rituals and vendettas, with no need of an umpire.",
        SEATS,
        infernal_briefing,
    ),
    "danube-1809": Shipped(
        "Danube 1809",
        "A short club campaign whose battles are fought on the table.",
        range(3, 4),
        lambda *_: _stored("danube-1809"),
    ),
}
