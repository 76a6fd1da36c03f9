"""From today's provinces to cantons that fit together exactly."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import cos, sin, tau

import shapely
from shapely import Polygon, affinity
from shapely.geometry.base import BaseGeometry

from rules.world.atlas import Point
from tools.sheet import moved, polygons, traced, whole

# Lengths and areas are in canvas units.
SMALLEST_CLAIM = 1_100
SMALLEST_ISLAND = 110
WIDEST_CRACK = 1.5
SHORTEST_BORDER = 9
SIMPLIFICATION = 4.2

# The wavelengths that bend a cut, each crossing the last at the golden angle.
_WAVES = (190, 150, 97, 71, 53, 37, 29, 23)
_GOLDEN_ANGLE = 2.39996
_STEEPNESS = 0.055

Shapes = dict[str, BaseGeometry]


def share_out(
    provinces: Sequence[Polygon], seats: Mapping[str, Point]
) -> Iterator[tuple[str, BaseGeometry]]:
    """Gives each province to the seat nearest most of it, or cuts it if several have a claim."""
    cells = _cells(seats)
    for province in provinces:
        shares = {seat: (cell & province).area for seat, cell in cells.items()}
        claims = {
            seat: at
            for seat, at in seats.items()
            if shares[seat] >= SMALLEST_CLAIM or province.contains(shapely.Point(at))
        }
        if len(claims) < 2:
            yield max(claims or shares, key=shares.__getitem__), province
            continue
        surroundings = province.envelope.buffer(_WAVES[0] / 2)
        for seat, cell in _cells(claims).items():
            bent = moved((cell & surroundings).segmentize(2), _bend)
            yield seat, shapely.make_valid(bent) & province


def _cells(seats: Mapping[str, Point]) -> Shapes:
    points = shapely.MultiPoint(list(seats.values()))
    everywhere = points.envelope.buffer(10_000)
    if len(seats) == 1:
        return dict.fromkeys(seats, everywhere)
    cells = shapely.voronoi_polygons(points, extend_to=everywhere, ordered=True)
    return dict(zip(seats, cells.geoms, strict=True))


def _bend(point: Point) -> Point:
    """A run of shears. Each can be undone, so bent cuts never cross."""
    x, y = point
    for number, length in enumerate(_WAVES):
        across, down = cos(number * _GOLDEN_ANGLE), sin(number * _GOLDEN_ANGLE)
        shift = _STEEPNESS * length * sin(tau * (x * across + y * down) / length + number)
        x, y = x - down * shift, y + across * shift
    return x, y


def fit_together(pieces: Mapping[str, Sequence[BaseGeometry]]) -> Shapes:
    """Simplified shapes on whole coordinates, with the same vertices on both sides of a border."""
    merged = [shapely.MultiPolygon(polygons(shapely.union_all(p))) for p in pieces.values()]
    cleaned = shapely.coverage_clean(merged, gap_width=WIDEST_CRACK)
    shapes = _without_scraps(dict(zip(pieces, cleaned, strict=True)))
    simple = shapely.coverage_simplify(list(shapes.values()), SIMPLIFICATION)
    return _without_scraps(_on_the_grid(dict(zip(shapes, simple, strict=True))))


def _without_scraps(shapes: Shapes) -> Shapes:
    """Hands each stray piece to the canton that it borders most, and drops the smallest islands."""
    kept = {name: polygons(shape)[:1] for name, shape in shapes.items()}
    for name, shape in shapes.items():
        for scrap in polygons(shape)[1:]:
            borders = {
                other: (scrap & parts[0]).length
                for other, parts in kept.items()
                if scrap.intersects(parts[0])
            }
            if any(borders.values()):
                kept[max(borders, key=borders.__getitem__)].append(scrap)
            elif scrap.area >= SMALLEST_ISLAND:
                kept[name].append(scrap)
    return {name: shapely.union_all(parts) for name, parts in kept.items()}


def _on_the_grid(shapes: Shapes) -> Shapes:
    """Rounds all borders as one drawing, since rounding shape by shape can make them cross."""
    borders = shapely.union_all([shape.boundary for shape in shapes.values()], grid_size=1)
    borders = shapely.union_all([_without_stubs(borders)], grid_size=1)
    faces: dict[str, list[Polygon]] = {name: [] for name in shapes}
    for face in polygons(shapely.polygonize([borders])):
        inside = face.point_on_surface()
        for name in [name for name, shape in shapes.items() if shape.contains(inside)]:
            faces[name].append(face)
    return {name: shapely.coverage_union_all(parts) for name, parts in faces.items()}


def _without_stubs(borders: BaseGeometry) -> BaseGeometry:
    """Shrinks to a corner each border too short to see, lest it make neighbours by surprise."""
    stretches = shapely.get_parts(shapely.line_merge(borders))
    stubs = shapely.union_all([line for line in stretches if line.length < SHORTEST_BORDER])
    corners = {}
    for knot in polygons(stubs.buffer(0.1)):
        for point in traced(stubs & knot):
            corners[point] = whole((knot.centroid.x, knot.centroid.y))
    lines = shapely.get_parts(moved(borders, lambda point: corners.get(point, point)))
    return shapely.MultiLineString([line for line in lines if line.length])


def bordering(shapes: Shapes) -> list[tuple[str, str]]:
    return [
        (a, b)
        for a, b in combinations(shapes, 2)
        if shapes[a].relate_pattern(shapes[b], "****1****")
    ]


def roomiest(shape: BaseGeometry) -> Point:
    """The middle of the largest wide ellipse that fits, since a name is wider than it is tall."""
    width = 1.4
    squeezed = affinity.scale(polygons(shape)[0], 1 / width, 1, origin=(0, 0))
    x, y = shapely.maximum_inscribed_circle(squeezed, 0.5).coords[0]
    return whole((x * width, y))
