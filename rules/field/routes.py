"""The ways a legion might march."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.field.ground import Meeting, meet
from rules.world.ids import CantonId
from rules.world.pieces import THOUSAND, Legion
from rules.world.position import Position


class Route(NamedTuple):
    path: tuple[CantonId, ...]
    cost: int
    # Cantons it would take on the way.
    gains: int
    # What waits at its end.
    meeting: Meeting
    forced: bool


def _onward(
    position: Position, legion: Legion, route: Route, meetings: dict[CantonId, Meeting]
) -> Iterator[Route]:
    """The route, one canton longer, in each way that the legion could pay for."""
    most = legion.move + (legion.men > THOUSAND)
    if route.meeting not in ("enter", "pass") or (route.path and route.cost >= most):
        return
    cantons = position.board.cantons
    costs = position.entry_costs(legion)
    for canton in cantons[route.path[-1] if route.path else legion.canton].neighbours:
        terrain = cantons[canton].terrain
        if terrain == "impassable" or canton == legion.canton or canton in route.path:
            continue
        cost = route.cost + costs[terrain]
        if route.path and cost > most:
            continue
        if canton not in meetings:
            meetings[canton] = meet(position, legion, canton)
        meeting = meetings[canton]
        if meeting == "battle" and route.meeting == "pass":
            continue
        gain = position.treaties.hostile(legion.state, position.owners.get(canton))
        forced = bool(route.path) and cost > legion.move
        yield Route((*route.path, canton), cost, route.gains + gain, meeting, forced)


_START = Route((), 0, 0, "enter", False)


def best_routes(position: Position, legion: Legion) -> dict[CantonId, Route]:
    """For each canton in reach the cheapest route, and of those the one that takes most."""
    meetings: dict[CantonId, Meeting] = {}
    best: dict[CantonId, Route] = {}
    edge = [_START]
    while edge:
        improved = {}
        for route in edge:
            for longer in _onward(position, legion, route, meetings):
                end = longer.path[-1]
                known = best.get(end)
                if not known or (longer.cost, -longer.gains) < (known.cost, -known.gains):
                    best[end] = improved[end] = longer
        edge = list(improved.values())
    return best


def routes_to(
    position: Position, legion: Legion, canton: CantonId, most: int = 2_000
) -> list[Route]:
    """The different ways to one canton, cheapest first, among the `most` shortest routes."""
    meetings: dict[CantonId, Meeting] = {}
    routes = [_START]
    for route in routes:
        if len(routes) < most and route.path[-1:] != (canton,):
            routes.extend(_onward(position, legion, route, meetings))
    arriving = [route for route in routes if route.path[-1:] == (canton,)]
    return sorted(arriving, key=lambda route: (route.cost, -route.gains))
