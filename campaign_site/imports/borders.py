"""Regions as a coverage, with no slivers between them, and who borders whom."""

from collections import defaultdict
from itertools import pairwise
from math import dist

import numpy as np
import shapely
from shapely import Geometry

from campaign_site.imports.features import Part
from campaign_site.imports.limits import UnreadableError
from campaign_site.imports.words import quoted

Pair = tuple[int, int]

# Borders this close, as a share of a typical region's width, were meant to be one line.
SLACK = 0.005


def mended(name: str, parts: list[Part]) -> Geometry:
    """One valid shape, whatever the rings' winding, crossings and overlaps."""
    polygons = [shapely.Polygon(outline, holes) for outline, *holes in parts]
    valid = shapely.make_valid(polygons, method="structure", keep_collapsed=False)
    shape: Geometry = valid[0] if len(valid) == 1 else shapely.union_all(valid)
    if not shapely.area(shape):
        raise UnreadableError(f"Region {quoted(name)} has no area. Redraw or delete it.")
    return shape


def coverage(names: list[str], shapes: list[Geometry]) -> tuple[list[Geometry], set[Pair]]:
    """The shapes with their edges matched, and the pairs of them that share a border."""
    areas = shapely.area(shapes)
    widths = np.sqrt(areas)
    slack = float(min(SLACK * np.median(widths), widths.min() / 4))
    # An overlap goes to the smaller region, so an enclave drawn without its hole survives.
    cleaned = shapely.coverage_clean(
        shapes, snapping_distance=slack, gap_width=2 * slack, merge_strategy="min_area"
    )
    for name, before, after in zip(names, areas, shapely.area(cleaned), strict=True):
        if after < before / 20:
            raise UnreadableError(
                f"Region {quoted(name)} is covered by other regions. Delete it, or export one "
                "layer at a time."
            )
    # Mending can stretch a corner into a very short border, so those count only if drawn so.
    drawn = {pair for pair, length in _shared(shapes).items() if length > slack / 1000}
    found = {pair for pair, length in _shared(list(cleaned)).items() if length > 2 * slack}
    return list(cleaned), drawn | found


def _shared(shapes: list[Geometry]) -> dict[Pair, float]:
    """The length of the segments that each pair has in common."""
    owners: dict[tuple[float, ...], int] = {}
    lengths: dict[Pair, float] = defaultdict(float)
    for number, shape in enumerate(shapes):
        for ring in shapely.get_rings(shapely.get_parts(shape)):
            points = shapely.get_coordinates(ring).tolist()
            for a, b in pairwise(points):
                owner = owners.setdefault((*a, *b) if a < b else (*b, *a), number)
                if owner != number:
                    lengths[owner, number] += dist(a, b)
    return lengths
