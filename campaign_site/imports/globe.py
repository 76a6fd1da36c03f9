"""Longitude and latitude onto a flat sheet."""

from itertools import combinations

import numpy as np
import shapely
from shapely import Geometry

from campaign_site.imports.features import Part, Ring

_ROUNDING = 0.001


def in_degrees(parts: list[Part]) -> bool:
    points = np.concatenate([ring for part in parts for ring in part])
    (west, south), (east, north) = points.min(axis=0), points.max(axis=0)
    return bool(max(-south, north) <= 90 + _ROUNDING and max(-west, east, east - west) <= 360.01)


def bring_together(parts: list[Part]) -> bool:
    """Moves longitudes in place, so that the map is cut where it is emptiest.

    Returns whether it goes all the way round, and so has no such place.
    """
    for outline, *holes in parts:
        _unwrap(outline)
        for hole in holes:
            _unwrap(hole)
            hole[:, 0] += 360 * np.ceil((outline[:, 0].min() - hole[:, 0].max()) / 360)
    spans = sorted((part[0][:, 0].min(), part[0][:, 0].max()) for part in parts)
    first, reach = spans[0]
    gap, cut = first + 360 - max(east for _, east in spans), first
    for west, east in spans:
        if west - reach > max(gap, _ROUNDING):
            gap, cut = west - reach, west
        reach = max(reach, east)
    for part in parts:
        if part[0][:, 0].min() < cut:
            for ring in part:
                ring[:, 0] += 360
    return bool(gap <= _ROUNDING)


def _unwrap(ring: Ring) -> None:
    """A step from 179 to -179 crosses the antimeridian; one from 180 to -180 spans the world."""
    steps = np.diff(ring[:, 0], append=ring[0, 0])
    turns = np.where((np.abs(steps) > 270) & (np.abs(steps) < 360), -np.sign(steps), 0)
    if not turns.sum():
        ring[1:, 0] += 360 * np.cumsum(turns)[:-1]


def across_the_seam(shapes: list[Geometry]) -> set[tuple[int, int]]:
    """The pairs that meet where a map of the whole world is cut."""
    west, _, east, _ = shapely.total_bounds(shapes)
    stretches = []
    for number, shape in enumerate(shapes):
        for ring in shapely.get_rings(shapely.get_parts(shape)):
            x, y = shapely.get_coordinates(ring).T
            for side in (west, east):
                on_edge = np.abs(x - side) < _ROUNDING
                for n in np.flatnonzero(on_edge[:-1] & on_edge[1:]):
                    stretches.append((side, number, *sorted(y[n : n + 2])))
    return {
        (min(a, b), max(a, b))
        for (side, a, low, high), (other, b, bottom, top) in combinations(stretches, 2)
        if side != other and a != b and min(high, top) - max(low, bottom) > _ROUNDING
    }


def projected(shapes: list[Geometry]) -> list[Geometry]:
    """Lambert's azimuthal equal-area up to a continent's size; equirectangular beyond it."""
    west, south, east, north = shapely.total_bounds(shapes)
    middle = np.radians((south + north) / 2)

    def azimuthal(points: Ring) -> Ring:
        lon, lat = np.radians(points[:, 0] - (west + east) / 2), np.radians(points[:, 1])
        towards = np.cos(lat) * np.cos(lon)
        k = np.sqrt(2 / (1 + np.sin(middle) * np.sin(lat) + np.cos(middle) * towards))
        y = np.cos(middle) * np.sin(lat) - np.sin(middle) * towards
        return np.column_stack((k * np.cos(lat) * np.sin(lon), k * y))

    def equirectangular(points: Ring) -> Ring:
        return np.column_stack((points[:, 0] * np.cos(middle), points[:, 1]))

    regional = east - west <= 120 and north - south <= 90
    return list(shapely.transform(shapes, azimuthal if regional else equirectangular))
