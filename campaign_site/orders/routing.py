"""The way to a far canton, in legs of one turn that neither attack nor force the march."""

from functools import cache, partial
from heapq import heappop, heappush
from math import inf

from rules.field.ground import meet
from rules.world.ids import CantonId
from rules.world.pieces import Legion
from rules.world.position import Position

Leg = tuple[CantonId, ...]
# The turn, the move spent in it, and the canton reached.
Stage = tuple[int, int, CantonId]


def legs_to(position: Position, legion: Legion, goal: CantonId) -> list[Leg] | None:
    """In the fewest turns. A goal that is defended or taken is approached, and not entered."""
    stage: Stage = (0, 0, legion.canton)
    earlier: dict[Stage, Stage] = {}
    settled: set[CantonId] = set()
    # Where it cannot stop, arriving later with more move in hand may still be worth it.
    least_spent: dict[CantonId, int] = {}
    edge = [stage]
    costs = position.entry_costs(legion)
    meeting = cache(partial(meet, position, legion))

    @cache
    def toll(canton: CantonId) -> int | None:
        cost = costs.get(position.board[canton].terrain)
        return cost if cost and meeting(canton) in ("enter", "pass") else None

    is_free = meeting(goal) == "enter"
    while edge:
        turn, spent, here = stage = heappop(edge)
        may_stop = not spent or meeting(here) == "enter"
        if here in settled or least_spent.get(here, inf) <= spent:
            continue
        if may_stop:
            settled.add(here)
        else:
            least_spent[here] = spent
        neighbours = position.board[here].neighbours
        if may_stop and (here == goal if is_free else goal in neighbours):
            return _legs(stage, earlier)
        for canton in neighbours:
            if canton in settled or not (cost := toll(canton)):
                continue
            onward = [(turn, spent + cost, canton)] if spent and spent + cost <= legion.move else []
            for following in onward + [(turn + 1, cost, canton)] * may_stop:
                if earlier.setdefault(following, stage) == stage:
                    heappush(edge, following)
    return None


def _legs(stage: Stage, earlier: dict[Stage, Stage]) -> list[Leg]:
    legs: list[list[CantonId]] = [[] for _ in range(stage[0])]
    while turn := stage[0]:
        legs[turn - 1].append(stage[2])
        stage = earlier[stage]
    return [tuple(reversed(leg)) for leg in legs]
