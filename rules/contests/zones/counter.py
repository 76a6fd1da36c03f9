"""The search for a deployment that beats line-ups known in advance."""

from collections.abc import Sequence
from itertools import permutations, product

from msgspec.structs import replace

from rules.contests.zones.army import Army
from rules.contests.zones.book import draw
from rules.contests.zones.deployment import BRIGADES, STANCES, ZONES, Brigade, Deployment
from rules.contests.zones.pairing import fight
from rules.dice import Dice

# The search gives up after this many battles, however many line-ups there are.
BATTLES = 12_000
# How often a change that costs one breakthrough is kept, so as to leave a dead end.
STUMBLE = 0.03

_PAIRS = tuple(permutations(range(BRIGADES), 2))
_POSTS = tuple(product(ZONES, STANCES))


def counter(army: Army, line_ups: Sequence[Deployment], dice: Dice, label: str) -> Deployment:
    """The best found on a random walk, which ends at the first to beat every line-up."""
    best = current = draw(army, army, dice, label)
    least = shortfall = _shortfall(current, line_ups)
    for step in range(BATTLES // len(line_ups)):
        if least == 0:
            break
        changed = _change(current, army, dice, f"{label}/{step}")
        if changed == current or army.fault(changed):
            continue
        tried = _shortfall(changed, line_ups)
        if dice.fraction(f"{label}/{step}/keep") < STUMBLE ** max(0, tried - shortfall):
            current, shortfall = changed, tried
        if shortfall < least:
            best, least = current, shortfall
    return best


def _shortfall(side: Deployment, line_ups: Sequence[Deployment]) -> int:
    """The breakthroughs still needed to beat them all."""
    return sum(max(0, 1 - fight(side, enemy).margin) for enemy in line_ups)


def _change(side: Deployment, army: Army, dice: Dice, label: str) -> Deployment:
    """One small change, which may be illegal."""
    brigades = list(side.brigades)
    first, second = dice.pick(f"{label}/who", _PAIRS)
    one, other = brigades[first], brigades[second]
    match dice.pick(f"{label}/how", ("move", "move", "swap", "reinforce")):
        case "move":
            zone, stance = dice.pick(f"{label}/to", _POSTS)
            one = Brigade(zone, stance, one.strength)
        case "swap":
            one, other = replace(one, zone=other.zone), replace(other, zone=one.zone)
        case "reinforce":
            given = one.strength - other.strength if army.strengths else 1
            one = replace(one, strength=one.strength - given)
            other = replace(other, strength=other.strength + given)
    brigades[first], brigades[second] = one, other
    return Deployment(tuple(brigades), side.reserve)
