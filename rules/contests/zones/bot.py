"""The bot, which knows both armies and nothing of the enemy's deployment."""

from collections.abc import Iterable

from rules.contests.zones.army import Army
from rules.contests.zones.book import draw
from rules.contests.zones.deployment import Deployment
from rules.contests.zones.pairing import fight
from rules.dice import Dice

CANDIDATES = 3
REHEARSALS = 20


def bot_deployment(army: Army, enemy: Army, dice: Dice, label: str) -> Deployment:
    """A legal deployment. Every roll's label starts with `label`."""
    if army == enemy:
        return draw(army, enemy, dice, label)
    # The book is solved for equals. Keeping the best of a few leans it towards this enemy.
    expected = expect(army, enemy, REHEARSALS, dice, f"{label}/enemy")
    candidates = (draw(army, enemy, dice, f"{label}/{n}") for n in range(CANDIDATES))
    return max(candidates, key=lambda candidate: _net_wins(candidate, expected))


def expect(army: Army, enemy: Army, count: int, dice: Dice, label: str) -> list[Deployment]:
    """Deployments that a good enemy might choose against the army."""
    return [draw(enemy, army, dice, f"{label}/{n}") for n in range(count)]


def _net_wins(side: Deployment, enemies: Iterable[Deployment]) -> int:
    return sum(max(-1, min(1, fight(side, enemy).margin)) for enemy in enemies)
