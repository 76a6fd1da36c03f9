"""Lakes, rivers and the graticule."""

from collections.abc import Iterable
from pathlib import Path

import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from rules.world.atlas import Scenery
from tools.sheet import Sheet, polygons, traced
from tools.sources import read_lines

# In canvas units.
SMALLEST_LAKE = 160
SHORTEST_RIVER = 25
TOLERANCE = 1.6


def lakes(sheet: Sheet, topojson: Path) -> BaseGeometry:
    shores = read_lines(topojson, "lakes")
    water = shapely.union_all([sheet.draw(shapely.Polygon(shore)) for shore in shores])
    large = [lake for lake in polygons(water) if lake.area >= SMALLEST_LAKE]
    return shapely.MultiPolygon(large).simplify(TOLERANCE)


def rivers(sheet: Sheet, courses: Iterable[LineString]) -> Scenery:
    drawn = shapely.line_merge(shapely.union_all([sheet.draw(course) for course in courses]))
    long = [river for river in shapely.get_parts(drawn) if river.length >= SHORTEST_RIVER]
    return Scenery("river", tuple(traced(river.simplify(TOLERANCE)) for river in long))


def graticule(sheet: Sheet, step: int) -> Scenery:
    west, south, east, north = sheet.window
    lines = [
        LineString([(x, south), (x, north)]) for x in range(-180, 180, step) if west < x < east
    ]
    lines += [LineString([(west, y), (east, y)]) for y in range(-90, 90, step)]
    drawn = shapely.get_parts([sheet.draw(line.segmentize(1)) for line in lines])
    return Scenery("graticule", tuple(traced(line.simplify(0.4)) for line in drawn if line.length))
