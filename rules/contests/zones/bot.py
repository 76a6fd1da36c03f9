"""The bot, which knows both armies and nothing of the enemy's deployment."""

from collections.abc import Iterable, Iterator
from itertools import count as counting
from itertools import islice

from rules.contests.zones.army import Army
from rules.contests.zones.book import draw
from rules.contests.zones.deployment import Deployment
from rules.contests.zones.pairing import fight
from rules.dice import Dice

CANDIDATES = 3
REHEARSALS = 20


def bot_deployment(army: Army, enemy: Army, dice: Dice, label: str) -> Deployment:
    """A legal deployment. Every roll's label starts with `label`."""
    return next(bot_deployments(army, enemy, dice, label))


def bot_deployments(army: Army, enemy: Army, dice: Dice, label: str) -> Iterator[Deployment]:
    """One choice after another, without end. It studies the enemy only once."""
    candidates = (draw(army, enemy, dice, f"{label}/{n}") for n in counting())
    if army == enemy:
        yield draw(army, enemy, dice, label)
        yield from candidates
    # The book is solved for equals. Keeping the best of a few leans it towards this enemy.
    expected = expect(army, enemy, REHEARSALS, dice, f"{label}/enemy")
    while True:
        yield max(islice(candidates, CANDIDATES), key=lambda each: _net_wins(each, expected))


def expect(army: Army, enemy: Army, count: int, dice: Dice, label: str) -> list[Deployment]:
    """Deployments that a good enemy might choose against the army."""
    return [draw(enemy, army, dice, f"{label}/{n}") for n in range(count)]


def _net_wins(side: Deployment, enemies: Iterable[Deployment]) -> int:
    return sum(max(-1, min(1, fight(side, enemy).margin)) for enemy in enemies)
