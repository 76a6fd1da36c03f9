"""A map's geometry, scaled so that neighbours lie about PITCH apart on every map.

One stylesheet can then size counters, names and lines for all of them.
"""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import dist
from statistics import median

from campaign_site.cantons.drawing.geometry import Dot, Points
from rules.world.atlas import Atlas, Line, Point
from rules.world.board import Board
from rules.world.ids import CantonId

PITCH = 120
LONGEST_SIDE = 16_000


class Sheet:
    def __init__(
        self, board: Board, atlas: Atlas, sites: Sequence[tuple[Point, tuple[Line, ...]]]
    ) -> None:
        self.board, self.atlas = board, atlas
        given = dict(zip(board.cantons, sites, strict=True))
        gaps = [dist(at, given[n][0]) for c, (at, _) in given.items() for n in board[c].neighbours]
        extent = max(atlas.width, atlas.height, *(abs(n) for at, _ in sites for n in at))
        usual = median([gap for gap in gaps if gap] or [extent / 8])
        self.scale = min(round(PITCH / usual, 2) or PITCH / usual, LONGEST_SIDE / extent)
        self.width, self.height = (max(1, n) for n in self.dot((atlas.width, atlas.height)))
        self.at = {canton: self.dot(at) for canton, (at, _) in given.items()}
        shapes = {canton: self.rings(shape) for canton, (_, shape) in given.items()}
        # Towns have none.
        self.shapes = {canton: rings for canton, rings in shapes.items() if rings}
        self.box = self._box()

    def dot(self, point: tuple[float, float]) -> Dot:
        return round(point[0] * self.scale), round(point[1] * self.scale)

    def line(self, points: Points) -> list[Dot]:
        return [dot for dot, _ in groupby(map(self.dot, points))]

    def rings(self, shape: Sequence[Line]) -> list[list[Dot]]:
        closed = (self.line((*ring, *ring[:1])) for ring in shape)
        return [ring for ring in closed if len(ring) > 3]

    def _box(self) -> tuple[int, int, int, int]:
        """Left, top, width and height: the canvas, and room round any canton at or off its edge."""
        room = PITCH * 3 // 2 if self.atlas.wraps else PITCH // 3
        xs = [0, self.width, *(x + side for x, _ in self.at.values() for side in (-room, room))]
        ys = [0, self.height, *(y + side for _, y in self.at.values() for side in (-room, room))]
        return min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)

    def strokes(self, cantons: Sequence[CantonId]) -> list[list[Dot]]:
        """The line through some cantons. It breaks where it runs off a wrapping edge."""
        lines = [[self.at[cantons[0]]]]
        for (x0, y0), (x, y) in pairwise(self.at[canton] for canton in cantons):
            dx = round((x - x0) / self.width) * self.width
            dy = round((y - y0) / self.height) * self.height
            if self.atlas.wraps and (dx or dy):
                lines[-1].append((x - dx, y - dy))
                lines.append([(x0 + dx, y0 + dy)])
            lines[-1].append((x, y))
        return lines

    def echoes(self) -> list[tuple[CantonId, Dot]]:
        """Cantons that are drawn again beyond the opposite edge, each with how far it is moved."""
        shifts = {}
        for canton in self.board.cantons.values() if self.atlas.wraps else ():
            for near in canton.neighbours:
                (x, y), (x0, y0) = self.strokes([canton.id, near])[0][-1], self.at[near]
                if (x, y) != (x0, y0):
                    shifts[near, (x - x0, y - y0)] = True
        return list(shifts)
