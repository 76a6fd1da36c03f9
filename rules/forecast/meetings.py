"""How a zone battle might go if bots deployed both sides."""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import islice, product

from rules.contests.zones import Army, Deployment, fight
from rules.contests.zones.bot import bot_deployments
from rules.dice import Dice
from rules.field.zone_battles import Brigades
from rules.forecast.luck import THROWAWAY

# For each side. Choosing one costs as much as sixty fights, so each meets all of the enemy's.
SAMPLED_DEPLOYMENTS = 12

Sides = tuple[Brigades, Brigades]


@lru_cache(maxsize=512)
def meetings(
    armies: tuple[Army, Army], seen: tuple[Army, Army]
) -> tuple[tuple[Fraction, Sides], ...]:
    """The chance of each score, with deployments that bring it about."""
    pairs = product(
        _sample(armies[0], seen[1], "attacker"), _sample(armies[1], seen[0], "defender")
    )
    by_score: dict[tuple[int, int], list[Sides]] = defaultdict(list)
    for home, away in pairs:
        result = fight(home, away)
        score = result.home.breakthroughs, result.away.breakthroughs
        by_score[score].append((home.brigades, away.brigades))
    return tuple((Fraction(len(x), SAMPLED_DEPLOYMENTS**2), x[0]) for x in by_score.values())


def _sample(army: Army, enemy: Army, label: str) -> list[Deployment]:
    return list(islice(bot_deployments(army, enemy, Dice(THROWAWAY), label), SAMPLED_DEPLOYMENTS))
