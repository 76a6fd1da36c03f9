"""The battle sheet: who is there, with what, and from where."""

from itertools import accumulate, pairwise
from math import atan2, cos, pi, sin, tau
from typing import NamedTuple

from campaign_site.cantons.charts import Chart
from campaign_site.cantons.liveries import NEUTRAL, Livery
from campaign_site.tabletop.engagements import OpenBattle
from campaign_site.tabletop.models import Side
from rules.world.board import Canton
from rules.world.briefing import LegionPlan, Unit
from rules.world.ids import CantonId
from rules.world.pieces import Legion

COMPASS = (
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
)  # fmt: skip
# How far from the middle of the sketch the neighbours stand. Every other one is nearer.
RINGS = (104, 78)
CROWDED = tau / 9


class Line(NamedTuple):
    unit: Unit
    men: int
    guns: int


class Force(NamedTuple):
    legion: Legion
    livery: Livery
    commander: str
    is_principal: bool
    # The compass point and canton that it comes from. The defender is there already.
    arrival: tuple[str, str] | None
    roster: list[Line]
    # The men on its roster, which the lines have been scaled from.
    listed: int


class Approach(NamedTuple):
    canton: Canton
    x: int
    y: int
    degrees: int
    livery: Livery | None


def bearing(chart: Chart, field: CantonId, origin: CantonId) -> float:
    """Radians clockwise from north, by the short way round where the map wraps."""
    (x0, y0), (x, y) = chart.plate.sheet.strokes([field, origin])[0]
    return atan2(x - x0, y0 - y) % tau


def compass_point(angle: float) -> str:
    return COMPASS[round(angle / tau * len(COMPASS)) % len(COMPASS)]


def roster_of(legion: Legion, plans: dict[str, LegionPlan]) -> tuple[list[Line], int]:
    """Its units, sharing the men it has now in proportion, and the men they were listed with."""
    origins = [plans[x] for x in legion.origins or (legion.id,) if x in plans]
    units: list[Unit] = []
    for plan in origins:
        units += [Unit(f"From {plan.name or plan.id}")] if legion.origins and plan.roster else []
        units += plan.roster
    listed = sum(unit.bayonets + unit.sabres for unit in units)
    whole = sum(sum(u.bayonets + u.sabres for u in plan.roster) or plan.men for plan in origins)
    # Shares of the running total, so that rounding loses no man.
    totals = accumulate((unit.bayonets + unit.sabres for unit in units), initial=0)
    lines = [
        Line(
            unit,
            after * legion.men // whole - before * legion.men // whole,
            min(unit.guns, -(-unit.guns * legion.men // whole)),
        )
        for unit, (before, after) in zip(units, pairwise(totals), strict=True)
    ]
    return lines, listed


class Sheet:
    def __init__(self, battle: OpenBattle) -> None:
        self.battle = battle
        self._sitting = sitting = battle.visit.sitting
        self.field = sitting.chart.board[battle.engagement.canton]
        self.garrison = battle.visit.view.garrisons.get(self.field.id)
        self._plans = {plan.id: plan for plan in sitting.campaign.briefing.legions}
        self.sides = [
            (side, battle.names[side], [self._force(x, side) for x in battle.legions(side)])
            for side in Side.values
        ]

    def _force(self, legion: Legion, side: str) -> Force:
        sitting, arrival = self._sitting, None
        if legion.canton != self.field.id:
            point = compass_point(bearing(sitting.chart, self.field.id, legion.canton))
            arrival = point, sitting.chart.board[legion.canton].name
        seats = (
            s for s in sitting.seats if (s.state.key, s.number) == (legion.state, legion.command)
        )
        commander = next((" as ".join(filter(None, (s.occupant, s.title))) for s in seats), "")
        return Force(
            legion,
            sitting.liveries.get(legion.state or "", NEUTRAL),
            commander,
            legion.id == self.battle.party(side).legions[0],
            arrival,
            *roster_of(legion, self._plans),
        )

    @property
    def holder(self) -> Livery:
        return self.sides[1][2][0].livery

    @property
    def approaches(self) -> list[Approach]:
        """The field's neighbours at their true bearings, with the colours of whoever comes."""
        chart = self._sitting.chart
        coming = {f.legion.canton: f.livery for _, _, forces in self.sides for f in forces}
        approaches, ring, last = [], 0, -tau
        for angle, near in sorted(
            (bearing(chart, self.field.id, n), n) for n in self.field.neighbours
        ):
            ring, last = 1 - ring if angle - last < CROWDED else 0, angle
            x, y = round(RINGS[ring] * sin(angle)), round(-RINGS[ring] * cos(angle))
            degrees = round(angle * 180 / pi)
            approaches.append(Approach(chart.board[near], x, y, degrees, coming.get(near)))
        return approaches
