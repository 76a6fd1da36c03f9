"""The ways a legion might march."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from rules.field.ground import Meeting, meet
from rules.world.ids import CantonId
from rules.world.pieces import THOUSAND, Legion
from rules.world.position import Position


class Route(Struct, frozen=True, gc=False):
    path: tuple[CantonId, ...]
    cost: int
    # Cantons it would take on the way.
    gains: int
    # What waits at its end.
    meeting: Meeting
    forced: bool


class _Scout:
    """Tries the ground for one legion, and remembers what it found in each canton."""

    def __init__(self, position: Position, legion: Legion) -> None:
        self.position, self.legion = position, legion
        self.costs = position.entry_costs(legion)
        self.most = legion.move + (legion.men > THOUSAND)
        hostile = position.treaties.hostile
        self.foes = {owner for owner in (None, *position.states) if hostile(legion.state, owner)}
        self.found: dict[CantonId, tuple[Meeting, bool]] = {}

    def _look(self, canton: CantonId) -> tuple[Meeting, bool]:
        position, legion = self.position, self.legion
        gain = position.owners.get(canton) in self.foes
        self.found[canton] = found = meet(position, legion, canton), gain
        return found

    def onward(self, route: Route, known: Mapping[CantonId, Route]) -> Iterator[Route]:
        """The route, one canton longer, in each affordable way that may match those known."""
        path, spent, gains, met = route.path, route.cost, route.gains, route.meeting
        if met not in ("enter", "pass") or (path and spent >= self.most):
            return
        cantons, legion = self.position.board.cantons, self.legion
        for canton in cantons[path[-1] if path else legion.canton].neighbours:
            # No step is free.
            if canton in known and known[canton].cost <= spent:
                continue
            terrain = cantons[canton].terrain
            if terrain == "impassable" or canton == legion.canton or canton in path:
                continue
            cost = spent + self.costs[terrain]
            if path and cost > self.most:
                continue
            meeting, gain = self.found.get(canton) or self._look(canton)
            if meeting != "battle" or met != "pass":
                forced = bool(path) and cost > legion.move
                yield Route((*path, canton), cost, gains + gain, meeting, forced)


_START = Route((), 0, 0, "enter", False)


def best_routes(position: Position, legion: Legion) -> dict[CantonId, Route]:
    """For each canton in reach the cheapest route, and of those the one that takes most."""
    scout = _Scout(position, legion)
    best: dict[CantonId, Route] = {}
    edge = [_START]
    while edge:
        improved = {}
        for route in edge:
            for longer in scout.onward(route, best):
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
    scout = _Scout(position, legion)
    routes = [_START]
    for route in routes:
        if len(routes) < most and route.path[-1:] != (canton,):
            routes.extend(scout.onward(route, {}))
    arriving = [route for route in routes if route.path[-1:] == (canton,)]
    return sorted(arriving, key=lambda route: (route.cost, -route.gains))
