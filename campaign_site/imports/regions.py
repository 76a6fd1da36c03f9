"""GeoJSON regions as a briefing's cantons and atlas."""

from collections import Counter
from functools import partial
from math import dist
from statistics import median

import numpy as np
import shapely
from msgspec import Struct
from shapely import Geometry, Polygon

from campaign_site.imports import borders, globe
from campaign_site.imports.confinement import confined
from campaign_site.imports.features import survey
from campaign_site.imports.limits import MOST_GEOJSON_BYTES, check_size
from campaign_site.imports.words import bare
from rules.world.atlas import Atlas, Line, Point
from rules.world.briefing import CantonPlan
from rules.world.ids import CantonId

# In the canvas's units.
SPACING = 125
MARGIN = 40
DETAIL = 1.5
WIDEST = 99_000

_TANGLED = "The regions are too tangled to sort out. Repair or simplify them in a map editor."


class Island(Struct, frozen=True):
    """Cantons cut off from the main body."""

    cantons: tuple[CantonId, ...]
    # One of them and the nearest canton of the main body: where a sea lane might run.
    crossing: tuple[CantonId, CantonId]


class Regions(Struct, frozen=True):
    cantons: tuple[CantonPlan, ...]
    atlas: Atlas
    islands: tuple[Island, ...]
    # The property that gave the names, and all that could have.
    named_by: str
    properties: tuple[str, ...]
    # Whatever was left out or assumed, for the preview to show.
    notes: tuple[str, ...]


def read_regions(data: bytes, named_by: str = "", planar: bool = False) -> Regions:
    """`named_by` overrides the guess; `planar` says that small coordinates are not degrees."""
    check_size(data, MOST_GEOJSON_BYTES, "Simplify the map first.")
    return confined(partial(chart, data, named_by, planar), 900, _TANGLED)


def chart(data: bytes, named_by: str = "", planar: bool = False) -> Regions:
    """The work of `read_regions`, in this process and so without its caps."""
    found = survey(data, named_by)
    names = list(found.regions)
    parts = [part for region in found.regions.values() for part in region]
    degrees = not planar and not found.projected and globe.in_degrees(parts)
    round_the_world = degrees and globe.bring_together(parts)
    shapes = [borders.mended(name, region) for name, region in found.regions.items()]
    seam = globe.across_the_seam(shapes) if round_the_world else set()
    # Projecting bends edges, so they are matched first.
    shapes, pairs = borders.coverage(names, shapes)
    shapes, atlas = _on_canvas(globe.projected(shapes) if degrees else shapes, pairs, bool(seam))
    ids = _ids(names)
    neighbours: list[list[int]] = [[] for _ in names]
    for a, b in sorted(pairs | seam):
        neighbours[a].append(b)
        neighbours[b].append(a)
    cantons = tuple(
        CantonPlan(id, name, tuple(ids[n] for n in near), at=_centre(shape), shape=_rings(shape))
        for id, name, near, shape in zip(ids, names, neighbours, shapes, strict=True)
    )
    islands = _islands(cantons, neighbours)
    return Regions(
        cantons, atlas, islands, found.named_by, tuple(found.properties), tuple(found.notes)
    )


def _on_canvas(
    shapes: list[Geometry], pairs: set[borders.Pair], wraps: bool
) -> tuple[list[Geometry], Atlas]:
    centres = shapely.get_coordinates(shapely.centroid([_mainland(shape) for shape in shapes]))
    width = float(np.median(np.sqrt(shapely.area(shapes))))
    # An enclave shares its centre with the canton round it.
    apart = median([max(dist(centres[a], centres[b]), width / 2) for a, b in pairs] or [width])
    west, south, east, north = map(float, shapely.total_bounds(shapes))
    scale = min(SPACING / apart, WIDEST / max(east - west, north - south))
    side = 0 if wraps else MARGIN
    placed = shapely.transform(
        shapes, lambda points: (points - (west, north)) * (scale, -scale) + (side, MARGIN)
    )
    simple = shapely.coverage_simplify(placed, DETAIL)
    atlas = Atlas(
        width=round((east - west) * scale) + 2 * side or 1,
        height=round((north - south) * scale) + 2 * MARGIN,
        wraps=wraps,
    )
    return list(shapely.transform(simple, lambda points: points.round(2))), atlas


def _mainland(shape: Geometry) -> Polygon:
    parts: list[Polygon] = list(shapely.get_parts(shape))
    return max(parts, key=lambda part: float(shapely.area(part)))


def _centre(shape: Geometry) -> Point:
    """The point with the most room round it."""
    radius = shapely.maximum_inscribed_circle(_mainland(shape))
    x, y = shapely.get_coordinates(radius)[0].tolist()
    return round(x, 2), round(y, 2)


def _rings(shape: Geometry) -> tuple[Line, ...]:
    return tuple(
        tuple((x, y) for x, y in shapely.get_coordinates(ring).tolist())
        for ring in shapely.get_rings(shapely.get_parts(shape))
    )


def _ids(names: list[str]) -> list[CantonId]:
    ids = []
    seen: Counter[str] = Counter()
    for name in names:
        stem = bare(name).replace(" ", "-")[:70] or "canton"
        seen[stem] += 1
        ids.append(stem if seen[stem] == 1 else f"{stem}--{seen[stem]}")
    return ids


def _islands(cantons: tuple[CantonPlan, ...], neighbours: list[list[int]]) -> tuple[Island, ...]:
    main, *others = sorted(_groups(neighbours), key=len, reverse=True)
    points = [shapely.Point(canton.at or ()) for canton in cantons]
    shore = shapely.STRtree([points[n] for n in main])
    islands = []
    for group in others:
        crossings = [(n, main[shore.nearest(points[n])]) for n in group]
        here, there = min(crossings, key=lambda ends: points[ends[0]].distance(points[ends[1]]))
        ids = tuple(cantons[n].id for n in group)
        islands.append(Island(ids, (cantons[here].id, cantons[there].id)))
    return tuple(islands)


def _groups(neighbours: list[list[int]]) -> list[list[int]]:
    groups = []
    seen: set[int] = set()
    for start in range(len(neighbours)):
        if start in seen:
            continue
        seen.add(start)
        group = [start]
        for member in group:
            group += [n for n in neighbours[member] if n not in seen]
            seen.update(neighbours[member])
        groups.append(sorted(group))
    return groups
