"""What a side may field, and the army that a campaign gives a legion."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, Struct

from rules.contests.zones.deployment import (
    BRIGADES,
    STRENGTH_LIMIT,
    Amount,
    Brigade,
    Deployment,
    IllegalDeploymentError,
    Reserve,
    Strength,
    fault,
)

# All-out attack cannot lose, so a campaign forbids it.
CAMPAIGN_ATTACKERS = 4

Divisor = Annotated[int, Meta(ge=1, le=1_000)]
Strengths = Annotated[tuple[Strength, ...], Meta(min_length=BRIGADES, max_length=BRIGADES)]


class Army(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Brigades of strength 1 and `points` to spread on them, or else of fixed `strengths`."""

    reserve: Reserve
    points: Amount = 0
    most_strength: Strength = STRENGTH_LIMIT
    most_attackers: Annotated[int, Meta(ge=0, le=BRIGADES)] = BRIGADES
    strengths: Strengths | None = None

    @property
    def strongest(self) -> int:
        """The most strength that one of its brigades can have."""
        return max(self.strengths) if self.strengths else min(self.most_strength, 1 + self.points)

    def deploy(self, brigades: Iterable[Brigade]) -> Deployment:
        """The brigades with this army's reserve, or an IllegalDeploymentError."""
        deployment = Deployment(tuple(brigades), self.reserve)
        if reason := self.fault(deployment):
            raise IllegalDeploymentError(reason)
        return deployment

    def fault(self, deployment: Deployment) -> str | None:
        """Why this army may not deploy so, or None if it may. Points may go unspent."""
        if deployment.reserve != self.reserve:
            return "the reserve is not this army's own"
        attackers = sum(brigade.attacks for brigade in deployment.brigades)
        if attackers > self.most_attackers:
            return f"at most {self.most_attackers} brigades may attack, not {attackers}"
        strengths = sorted((brigade.strength for brigade in deployment.brigades), reverse=True)
        return fault(deployment.brigades) or self._strength_fault(strengths)

    def _strength_fault(self, strengths: list[int]) -> str | None:
        if self.strengths:
            fixed = sorted(self.strengths, reverse=True)
            if strengths != fixed:
                return f"the brigades' strengths must be {', '.join(map(str, fixed))}"
        elif strengths[0] > self.most_strength:
            return f"a brigade's strength is at most {self.most_strength}, not {strengths[0]}"
        elif (spent := sum(strengths) - BRIGADES) > self.points:
            return f"the brigades use more extra points than the army has: {spent} of {self.points}"
        return None


class Tuning(Struct, frozen=True, forbid_unknown_fields=True):
    """A campaign's zone numbers. docs/contests.md gives the self-play behind them."""

    base_points: Annotated[int, Meta(ge=0, le=1_000)] = 3
    values_per_strength: Divisor = 5
    levels_per_reserve: Divisor = 3
    # This many breakthroughs kill as many men as the smaller principal brought.
    fatal_breakthroughs: Divisor = 10

    def losses(self, breakthroughs: int, smaller_principal: int) -> int:
        """The men that so many breakthroughs kill."""
        return breakthroughs * smaller_principal // self.fatal_breakthroughs


TUNING = Tuning()


def campaign_army(values: int, level: int, praetor: bool = False, tuning: Tuning = TUNING) -> Army:
    """The army of a legion whose three values, with support and cards, add up to `values`."""
    values = min(max(values, 0), STRENGTH_LIMIT - tuning.base_points - 2)
    most_strength = 2 + values // tuning.values_per_strength
    # A reserve near the brigades' own limit leaves one safe plan, and every battle is drawn.
    reserve = min(1 + level // tuning.levels_per_reserve, max(1, (most_strength - 1) // 2))
    return Army(
        reserve=Reserve(reserve, uses=2 if praetor else 1),
        points=tuning.base_points + values,
        most_strength=most_strength,
        most_attackers=CAMPAIGN_ATTACKERS,
    )
