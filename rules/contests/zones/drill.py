"""The drill: beat an opponent who picks one of four line-ups, given only a scouting report."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from rules.contests.zones.army import Army
from rules.contests.zones.deployment import BRIGADES, FACING, ZONES, Deployment, Reserve, Zone

TRAINED = Army(Reserve(strength=2, uses=2), strengths=(4, 3, 3, 2, 1, 1, 1, 1, 1, 1))
UNTRAINED = Army(Reserve(strength=1, uses=2), strengths=(1,) * BRIGADES)


class Group(Struct, frozen=True):
    """The strengths seen together in one zone, and in how many line-ups."""

    attackers: tuple[int, ...]
    defenders: tuple[int, ...]
    times: int


class ScoutingReport(Struct, frozen=True):
    """What stands opposite each of the reader's zones, but not which groups come together."""

    line_ups: int
    reserves: tuple[Reserve, ...]
    opposite: dict[Zone, tuple[Group, ...]]


@cache
def line_ups() -> tuple[Deployment, ...]:
    data = files(__package__).joinpath("drill.json").read_bytes()
    return msgspec.json.decode(data, type=tuple[Deployment, ...])


def scout(enemies: Sequence[Deployment]) -> ScoutingReport:
    return ScoutingReport(
        line_ups=len(enemies),
        reserves=tuple(dict.fromkeys(enemy.reserve for enemy in enemies)),
        opposite={zone: _groups(enemies, FACING[zone]) for zone in ZONES},
    )


def _groups(enemies: Sequence[Deployment], zone: Zone) -> tuple[Group, ...]:
    seen = Counter(
        (tuple(enemy.strengths(zone, "attack")), tuple(enemy.strengths(zone, "defend")))
        for enemy in enemies
    )
    # Sorted, since the line-ups' own order would tell which groups come together.
    return tuple(Group(*group, times) for group, times in sorted(seen.items()))
