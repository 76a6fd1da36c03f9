"""The canvas, and the projection that puts degrees on it."""

from collections.abc import Callable
from math import cos, log, pi, radians, sin, tan
from typing import TypeVar

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from rules.world.atlas import Line, Point

EARTH_RADIUS = 6371  # km

Degrees = tuple[float, float]  # east, north
Shape = TypeVar("Shape", bound=BaseGeometry)


class Sheet(Struct, frozen=True, forbid_unknown_fields=True):
    """Lambert's conformal conic projection, true to scale on two parallels."""

    width: int
    height: int
    centre: Degrees
    parallels: tuple[float, float]
    km_per_unit: float
    # West, south, east and north, well clear of the canvas: nothing further off is projected.
    window: tuple[float, float, float, float]

    @property
    def frame(self) -> shapely.Polygon:
        return shapely.box(0, 0, self.width, self.height)

    def place(self, at: Degrees) -> Point:
        low, high = self.parallels
        cone = log(cos(radians(low)) / cos(radians(high))) / log(_stretch(high) / _stretch(low))
        to_apex = EARTH_RADIUS / self.km_per_unit * cos(radians(low)) / cone
        radius, middle = (
            to_apex * (_stretch(low) / _stretch(north)) ** cone for north in (at[1], self.centre[1])
        )
        turn = cone * radians(at[0] - self.centre[0])
        return self.width / 2 + radius * sin(turn), self.height / 2 + radius * cos(turn) - middle

    def spot(self, at: Degrees) -> Point:
        return whole(self.place(at))

    def draw(self, shape: BaseGeometry) -> BaseGeometry:
        """The part of a shape that falls on the canvas, which may be nothing."""
        near = shapely.clip_by_rect(shape, *self.window)
        return shapely.make_valid(moved(near, self.place)) & self.frame


def _stretch(north: float) -> float:
    return tan(pi / 4 + radians(north) / 2)


def moved(shape: Shape, move: Callable[[Point], Point]) -> Shape:
    points = [move((x, y)) for x, y in shapely.get_coordinates(shape).tolist()]
    return shapely.set_coordinates(shape, points) if points else shape


def polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    """The parts that have an area, largest first."""
    parts = shapely.get_parts(shapely.get_parts(shape))
    return sorted((part for part in parts if part.area), key=lambda part: -part.area)


def whole(point: Point) -> Point:
    return round(point[0]), round(point[1])


def traced(line: BaseGeometry) -> Line:
    return tuple(whole((x, y)) for x, y in shapely.get_coordinates(line).tolist())


def rings(shape: BaseGeometry) -> tuple[Line, ...]:
    return tuple(traced(ring) for part in polygons(shape) for ring in shapely.get_rings(part))
