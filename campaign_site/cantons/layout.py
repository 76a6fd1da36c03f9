"""Finding a place for the cantons that a briefing gives none."""

from math import ceil, sqrt

from campaign_site.cantons.drawing.geometry import area_of
from rules.world.atlas import Point
from rules.world.board import Board
from rules.world.briefing import Briefing
from rules.world.ids import CantonId


def positions(briefing: Briefing, board: Board) -> dict[CantonId, Point]:
    """Where each canton's pieces stand: as given, inside its shape, or else on a grid."""
    placed = {}
    for plan in briefing.cantons:
        if plan.at:
            placed[plan.id] = plan.at
        elif not (area := area_of(plan.shape)).is_empty:
            inside = area.representative_point()
            placed[plan.id] = (inside.x, inside.y)
    homeless = [canton for canton in board.cantons if canton not in placed]
    if not homeless:
        return placed
    # The grid has the whole canvas, or its lower edge if the map is otherwise drawn.
    width, height = briefing.atlas.width, briefing.atlas.height
    top, depth = (height * 0.9, height * 0.1) if placed else (0, height)
    return placed | {
        c: (x * width, top + y * depth) for c, (x, y) in _grid(homeless, board).items()
    }


def _grid(cantons: list[CantonId], board: Board) -> dict[CantonId, Point]:
    """Points in the unit square, with neighbours near each other and no two alike."""
    west = _steps_from(_furthest(_steps_from(cantons[0], board)), board)
    east = _steps_from(_furthest(west), board)
    north = _steps_from(_furthest({c: min(west[c], east[c]) for c in west}), board)
    across = sorted(cantons, key=lambda canton: west[canton] - east[canton])
    rows = int(sqrt(len(cantons)))
    columns = ceil(len(cantons) / rows)
    points = {}
    for column in range(columns):
        down = sorted(across[column * rows : (column + 1) * rows], key=north.__getitem__)
        for row, canton in enumerate(down):
            # Staggered, so that a long road does not run through the towns on its way.
            x, y = column + 0.4 + 0.2 * (row % 2), row + 0.35 + 0.3 * (column % 2)
            points[canton] = (x / columns, y / rows)
    return points


def _furthest(steps: dict[CantonId, int]) -> CantonId:
    return max(steps, key=steps.__getitem__)


def _steps_from(start: CantonId, board: Board) -> dict[CantonId, int]:
    """Steps to every canton. Parts of the map that no road reaches come after the rest."""
    steps: dict[CantonId, int] = {}
    beyond = 0
    for root in (start, *board.cantons):
        if root in steps:
            continue
        steps[root] = beyond
        queue = [root]
        for here in queue:
            beyond = steps[here] + 1
            fresh = [near for near in board[here].neighbours if near not in steps]
            steps |= dict.fromkeys(fresh, beyond)
            queue += fresh
    return steps
