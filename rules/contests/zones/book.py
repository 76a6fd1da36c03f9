"""The book: for each army of a campaign, a mix of plans that no deployment can count on beating.

A plan is five groups of brigades, such as "222/ 5/3 /32 /32 /1": each group's attackers, a
stroke, then its defenders. No group is empty, so every way of dealing them to the zones is legal.
"""

from functools import cache, lru_cache
from importlib.resources import files
from itertools import permutations

import msgspec

from rules.contests.zones.army import CAMPAIGN_ATTACKERS, Army
from rules.contests.zones.deployment import (
    BRIGADES,
    STANCES,
    ZONES,
    Brigade,
    Deployment,
    Reserve,
    Stance,
)
from rules.dice import Dice

_DEALS = tuple(permutations(ZONES))


class Page(msgspec.Struct, frozen=True, array_like=True):
    points: int
    reserve_strength: int
    reserve_uses: int
    # How often to play each, in thousandths.
    plans: dict[str, int]


def draw(army: Army, enemy: Army, dice: Dice, label: str) -> Deployment:
    """A plan from the nearest page, fitted to the army and dealt to the zones by lot."""
    page, lots = nearest(army, enemy.reserve)
    groups = dice.pick(f"{label}/plan", lots).split()
    planned = [
        Brigade(zone, stance, int(digit))
        for zone, group in zip(dice.pick(f"{label}/zones", _DEALS), groups, strict=True)
        for stance, digits in zip(STANCES, group.split("/"), strict=True)
        for digit in digits
    ]
    # Attackers first and defenders from the weakest, who are the first to join a larger attack.
    planned.sort(key=lambda b: (not b.attacks, -b.strength if b.attacks else b.strength))
    attackers = sum(brigade.attacks for brigade in planned)
    if army.most_attackers != CAMPAIGN_ATTACKERS:
        attackers = army.most_attackers
    stances: list[Stance] = ["attack" if n < attackers else "defend" for n in range(BRIGADES)]
    enough = {"attack": max(enemy.strongest, enemy.reserve.strength) + 1, "defend": enemy.strongest}
    strengths = _fit([b.strength for b in planned], [enough[s] for s in stances], page, army)
    brigades = map(Brigade, (brigade.zone for brigade in planned), stances, strengths)
    return Deployment(tuple(sorted(brigades, key=lambda b: ZONES.index(b.zone))), army.reserve)


def _fit(planned: list[int], enough: list[int], page: Page, army: Army) -> list[int]:
    """The army's own strengths, near the planned ones. Only spare points go past `enough`."""
    by_need = sorted(range(BRIGADES), key=lambda index: -planned[index])
    if army.strengths:
        given = dict(zip(by_need, sorted(army.strengths, reverse=True), strict=True))
        return [given[index] for index in range(BRIGADES)]
    useful = [min(strength, army.most_strength) for strength in enough]
    strengths = [
        min(most, 1 + (strength - 1) * army.points // page.points)
        for strength, most in zip(planned, useful, strict=True)
    ]
    left = BRIGADES + army.points - sum(strengths)
    for limits in (useful, [army.most_strength] * BRIGADES):
        for index in by_need:
            more = min(left, limits[index] - strengths[index])
            strengths[index] += more
            left -= more
    return strengths


@lru_cache(maxsize=1_024)
def nearest(army: Army, against: Reserve) -> tuple[Page, tuple[str, ...]]:
    points = sum(army.strengths) - BRIGADES if army.strengths else army.points
    page = min(
        _pages(),
        key=lambda page: (
            abs(page.points - points),
            abs(page.reserve_strength - against.strength),
            abs(page.reserve_uses - against.uses),
        ),
    )
    return page, tuple(plan for plan, lots in page.plans.items() for _ in range(lots))


@cache
def _pages() -> list[Page]:
    book = files(__package__).joinpath("book.json")
    return msgspec.json.decode(book.read_bytes(), type=list[Page])
