"""Points, paths and text as SVG wants them."""

import html
import re
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

import shapely

Dot = tuple[int, int]
Points = Sequence[tuple[float, float]]

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def escape(text: str) -> str:
    """Text for an element or a quoted attribute. One control character would spoil an SVG file."""
    return html.escape(_NOT_XML.sub("\ufffd", text))


def path(line: Sequence[Dot]) -> str:
    """Relative steps, which are short and compress well."""
    if len(line) < 2:
        return ""
    closed = len(line) > 3 and line[0] == line[-1]
    steps = pairwise(line[:-1] if closed else line)
    moves = " ".join(f"{x - x0} {y - y0}" for (x0, y0), (x, y) in steps).replace(" -", "-")
    return f"M{line[0][0]} {line[0][1]}l{moves}{'z' if closed else ''}"


def paths(lines: Iterable[Sequence[Dot]]) -> str:
    return "".join(map(path, lines))


def area_of(rings: Iterable[Points]) -> shapely.geometry.base.BaseGeometry:
    """What rings enclose when filled even-odd, however they cross."""
    polygons = [shapely.Polygon(ring) for ring in rings if len(ring) > 3]
    return shapely.make_valid(shapely.MultiPolygon(polygons)).buffer(0)


def towards(start: Dot, goal: Dot, length: float) -> Dot:
    """The point so far along the way, but never past two fifths of it."""
    share = min(0.4, length / (dist(start, goal) or 1))
    return (
        round(start[0] + (goal[0] - start[0]) * share),
        round(start[1] + (goal[1] - start[1]) * share),
    )


def framing(middle: float, span: float, edge: float, extent: float) -> float:
    """Where a frame begins that is as near centred on a point as the sheet's edges allow."""
    if span >= extent:
        return edge + (extent - span) / 2
    return min(max(middle - span / 2, edge), edge + extent - span)
