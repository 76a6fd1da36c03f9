"""The way from anywhere to the nearest few goals, in time proportional to the map."""

from collections import defaultdict
from collections.abc import Container, Iterable

from rules.world.board import ENTRY_COST, Board
from rules.world.ids import CantonId
from rules.world.pieces import Legion
from rules.world.position import Position

NEAREST = 7
FARTHEST_APPROACH = 7

# For each canton, its nearest goals and the cost of marching to each.
Bearings = dict[CantonId, dict[CantonId, int]]


def take_bearings(board: Board, goals: Iterable[CantonId], barred: Container[CantonId]) -> Bearings:
    bearings: Bearings = {canton: {} for canton in board.cantons}
    waves: defaultdict[int, list[tuple[CantonId, CantonId]]] = defaultdict(list)
    waves[0] = [(goal, goal) for goal in goals]
    while waves:
        distance = min(waves)
        for canton, goal in waves.pop(distance):
            known = bearings[canton]
            if goal in known or len(known) == NEAREST:
                continue
            known[goal] = distance
            here = board[canton]
            if here.terrain != "impassable" and canton not in barred:
                waves[distance + ENTRY_COST[here.terrain]] += [
                    (beside, goal) for beside in here.neighbours if goal not in bearings[beside]
                ]
    return bearings


def approach(position: Position, legion: Legion) -> dict[CantonId, int]:
    """The cost of each march nearby, cheapest first, if any one closed border could be crossed."""
    assert legion.state
    cantons, owners, costs = position.board.cantons, position.owners, position.entry_costs(legion)
    shut = {s for s in position.states if position.treaties.footing(legion.state, s) == "closed"}
    reached: dict[CantonId, int] = {}
    waves: defaultdict[int, list[CantonId]] = defaultdict(list, {0: [legion.canton]})
    for cost in range(FARTHEST_APPROACH + 1):
        for canton in waves[cost]:
            if canton not in reached:
                reached[canton] = cost
                owner = owners.get(canton)
                for near in cantons[canton].neighbours:
                    step = costs.get(cantons[near].terrain)
                    if step and (owner not in shut or owners.get(near) == owner):
                        waves[cost + step].append(near)
    del reached[legion.canton]
    return reached
