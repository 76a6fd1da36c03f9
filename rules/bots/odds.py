"""A clash, fought in the head."""

from functools import lru_cache
from typing import NamedTuple

from rules.contests.clash import Fighter, fight
from rules.dice import Dice
from rules.world.pieces import THOUSAND


class Odds(NamedTuple):
    """From the attacker's side. Losses are in thousands."""

    wins: float
    lost: float
    killed: float


WALKOVER = Odds(1, 0, 0)


@lru_cache(maxsize=16_384)
def odds(attacker: Fighter, defender: Fighter, trials: int, rout: int | None) -> Odds:
    """The mean of some trials, the first without luck. The same fighters get the same odds."""
    dice = Dice("odds")
    clashes = [
        fight(attacker, defender, dice, str(trial), luck=trial > 0, rout=rout)
        for trial in range(trials)
    ]
    return Odds(
        sum(clash.winner == "attacker" for clash in clashes) / trials,
        sum(clash.losses[0] for clash in clashes) / THOUSAND / trials,
        sum(clash.losses[1] for clash in clashes) / THOUSAND / trials,
    )
