"""The automatic pairing, which lets the fewest attackers through."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from rules.contests.zones.deployment import FACING, ZONES, Deployment, Stance, Zone


class Strike(Struct, frozen=True, gc=False, omit_defaults=True):
    """What became of one attacker. Brigades are named by their index in their deployment."""

    attacker: int
    # As the attacker's side names it.
    zone: Zone
    defender: int | None = None
    # Which use of the reserve stopped it, from 1.
    reserve_use: int | None = None

    @property
    def broke_through(self) -> bool:
        return self.defender is None and self.reserve_use is None


class Assault(Struct, frozen=True):
    """One side's attackers, zone by zone, against the other's defence."""

    strikes: tuple[Strike, ...]

    @property
    def breakthroughs(self) -> int:
        return len([strike for strike in self.strikes if strike.broke_through])

    def at(self, zone: Zone) -> tuple[Strike, ...]:
        return tuple(strike for strike in self.strikes if strike.zone == zone)


class Result(Struct, frozen=True):
    home: Assault
    away: Assault

    @property
    def margin(self) -> int:
        return self.home.breakthroughs - self.away.breakthroughs

    @property
    def winner(self) -> Literal["home", "away"] | None:
        return None if self.margin == 0 else "home" if self.margin > 0 else "away"


def fight(home: Deployment, away: Deployment) -> Result:
    return Result(assault(home, away), assault(away, home))


def assault(side: Deployment, enemy: Deployment) -> Assault:
    strikes = []
    uses = iter(range(1, enemy.reserve.uses + 1))
    attackers, defenders = _ranked(side, "attack"), _ranked(enemy, "defend")
    for zone in ZONES:
        for strength, attacker, defender in pair(attackers[zone], defenders[FACING[zone]]):
            for_reserve = defender is None and strength <= enemy.reserve.strength
            strikes.append(
                Strike(attacker, zone, defender, next(uses, None) if for_reserve else None)
            )
    return Assault(tuple(strikes))


def pair(
    attackers: Sequence[tuple[int, int]], defenders: Sequence[tuple[int, int]]
) -> Iterator[tuple[int, int, int | None]]:
    """Each attacker's strength, index and stopper, from (strength, index) in falling strength.

    Stopping the strongest that can be stopped both stops the most and leaves the weakest to the
    reserve, so no zone need know of another.
    """
    busy = 0
    for strength, attacker in attackers:
        if busy < len(defenders) and defenders[busy][0] >= strength:
            yield strength, attacker, defenders[busy][1]
            busy += 1
        else:
            yield strength, attacker, None


# A bot tries each of its candidates against many enemies.
@lru_cache(maxsize=128)
def _ranked(side: Deployment, stance: Stance) -> dict[Zone, list[tuple[int, int]]]:
    ranked: dict[Zone, list[tuple[int, int]]] = {zone: [] for zone in ZONES}
    for index, brigade in enumerate(side.brigades):
        if brigade.stance == stance:
            ranked[brigade.zone].append((brigade.strength, index))
    for brigades in ranked.values():
        brigades.sort(reverse=True)
    return ranked
