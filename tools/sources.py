"""Natural Earth, read from the two packages that carry it. Coordinates are degrees."""

import sqlite3
from contextlib import closing
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import shapely
from shapely import LineString
from shapely.geometry.base import BaseGeometry

CREDIT = "Made with Natural Earth, which is in the public domain."

# A GeoPackage geometry is 8 bytes, an envelope whose size bits 1 to 3 of the flags pick, then WKB.
_ENVELOPE_BYTES = (0, 32, 48, 48, 64)


class Province(NamedTuple):
    country: str
    shape: BaseGeometry


def read_provinces(geopackage: Path) -> list[Province]:
    """Today's provinces, each with its country's ISO 3166 code."""
    with closing(sqlite3.connect(f"{geopackage.resolve().as_uri()}?mode=ro", uri=True)) as database:
        rows = database.execute("SELECT iso_a2, geom FROM states_provinces ORDER BY fid").fetchall()
    return [
        Province(country, shapely.from_wkb(blob[8 + _ENVELOPE_BYTES[blob[3] >> 1 & 7] :]))
        for country, blob in rows
    ]


def read_lines(topojson: Path, layer: str) -> list[LineString]:
    """Every line or ring in one layer of a quantised TopoJSON file."""
    topology = msgspec.json.decode(topojson.read_bytes())
    (across, up), (west, south) = (topology["transform"][key] for key in ("scale", "translate"))

    def points(index: int) -> list[tuple[float, float]]:
        # An arc is a run of steps; a negative index is its complement, walked backwards.
        steps = topology["arcs"][max(index, ~index)]
        xs, ys = (accumulate(axis) for axis in zip(*steps, strict=True))
        arc = [(west + x * across, south + y * up) for x, y in zip(xs, ys, strict=True)]
        return arc if index >= 0 else arc[::-1]

    def lines(arcs: list[Any]) -> list[LineString]:
        if arcs and isinstance(arcs[0], int):
            return [LineString([point for index in arcs for point in points(index)])]
        return [line for part in arcs for line in lines(part)]

    return lines([shape.get("arcs", []) for shape in topology["objects"][layer]["geometries"]])
