"""Skill, by OpenSkill's Plackett-Luce model."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce

MODEL = PlackettLuce()
FIRST_RATING, POINTS_A_MU = 1000, 40


class Skill(NamedTuple):
    mu: float = MODEL.mu
    sigma: float = MODEL.sigma

    @property
    def rating(self) -> int:
        """What the player is almost surely worth, so that one lucky win tops no board."""
        return round(FIRST_RATING + POINTS_A_MU * MODEL.rating(*self).ordinal())


class Opponent(NamedTuple):
    place: int
    commanders: Sequence[Skill]


def skill_after(skill: Skill, place: int, opponents: Sequence[Opponent]) -> Skill:
    """Each state counts as its average player: dividing a state gives it no more men."""
    averages = (Skill(*map(fmean, zip(*each.commanders, strict=True))) for each in opponents)
    teams = [[MODEL.rating(*each)] for each in (skill, *averages)]
    rated = MODEL.rate(teams, ranks=[place, *(each.place for each in opponents)])[0][0]
    return Skill(rated.mu, rated.sigma)
