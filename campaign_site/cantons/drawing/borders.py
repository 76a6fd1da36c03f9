"""The lines that two cantons share, from which frontiers are put together."""

from collections import defaultdict
from collections.abc import Iterator, Set
from itertools import groupby, pairwise
from math import hypot
from typing import NamedTuple

import shapely

from campaign_site.cantons.drawing.geometry import Dot, area_of, path, paths
from campaign_site.cantons.drawing.sheet import Sheet
from rules.world.ids import CantonId

# Half the width of `.ribbon` in map.css.
INSET = 5

Side = tuple[Dot, Dot]


class Border(NamedTuple):
    beyond: CantonId
    line: str
    # The same line moved a little inside, for a band of the owner's colour.
    ribbon: str


class Borders(dict[CantonId, list[Border]]):
    """Each canton's, traced when first asked for. Shapes share one where they share vertices."""

    def __init__(self, sheet: Sheet) -> None:
        self._shapes = sheet.shapes
        self._sharers: defaultdict[Side, list[CantonId]] = defaultdict(list)
        for canton, rings in sheet.shapes.items():
            for ring in rings:
                for side in pairwise(ring):
                    self._sharers[_either_way(side)].append(canton)

    def __missing__(self, canton: CantonId) -> list[Border]:
        self[canton] = found = list(self._trace(canton))
        return found

    def touching(self, canton: CantonId) -> set[CantonId]:
        sides = (side for ring in self._shapes.get(canton, []) for side in pairwise(ring))
        return {other for side in sides for other in self._sharers[_either_way(side)]} - {canton}

    def rim(self, cantons: Set[CantonId]) -> str:
        """Rings that, filled even-odd, cover what these cantons do, with no side that two share."""
        onward: defaultdict[Dot, list[Dot]] = defaultdict(list)
        for (start, end), sharers in self._sharers.items():
            if sum(map(cantons.__contains__, sharers)) % 2:
                onward[start].append(end)
                onward[end].append(start)
        rings = []
        for start, ends in onward.items():
            ring = [start]
            # An even number of sides meet at each corner, so a walk ends only where it began.
            while ends or ring[-1] != start:
                ring.append(corner := onward[ring[-1]].pop())
                onward[corner].remove(ring[-2])
            rings.append(ring)
        return paths(rings)

    def _trace(self, canton: CantonId) -> Iterator[Border]:
        def beyond(side: Side) -> CantonId | None:
            return next((c for c in self._sharers[_either_way(side)] if c != canton), None)

        for ring in _inside_on_the_right(self._shapes.get(canton, [])):
            for other, run in groupby(pairwise(ring), beyond):
                if other is not None:
                    sides = list(run)
                    line = [sides[0][0], *(end for _, end in sides)]
                    yield Border(other, path(line), path(_inset(line)))


def _either_way(side: Side) -> Side:
    return side if side[0] < side[1] else (side[1], side[0])


def _inside_on_the_right(rings: list[list[Dot]]) -> Iterator[list[Dot]]:
    area = area_of(rings) if len(rings) > 1 else None
    for ring in rings:
        clockwise = sum(x0 * y - x * y0 for (x0, y0), (x, y) in pairwise(ring)) > 0
        outer = area is None or shapely.intersects_xy(area, *_just_inside(ring, clockwise))
        yield ring if clockwise == outer else ring[::-1]


def _just_inside(ring: list[Dot], clockwise: bool) -> tuple[float, float]:
    (x0, y0), (x, y) = ring[:2]
    nudge = (0.01 if clockwise else -0.01) / hypot(x - x0, y - y0)
    return (x0 + x) / 2 - (y - y0) * nudge, (y0 + y) / 2 + (x - x0) * nudge


def _inset(line: list[Dot]) -> list[Dot]:
    moved = []
    for (x0, y0), (x, y), (x1, y1) in zip(
        [line[0], *line[:-1]], line, [*line[1:], line[-1]], strict=True
    ):
        share = INSET / (hypot(x1 - x0, y1 - y0) or 1)
        moved.append((round(x - (y1 - y0) * share), round(y + (x1 - x0) * share)))
    return moved
