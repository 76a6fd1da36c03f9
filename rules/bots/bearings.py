"""The way from anywhere to the nearest few goals, in time proportional to the map."""

from collections import defaultdict
from collections.abc import Container, Iterable

from rules.world.board import ENTRY_COST, Board
from rules.world.ids import CantonId

NEAREST = 7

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
