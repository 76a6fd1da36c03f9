"""GeoJSON into named regions, in the file's own coordinates."""

import re
from collections.abc import Iterator
from typing import Any

import msgspec
import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from campaign_site.imports.limits import MOST_POINTS, MOST_PROPERTIES, UnreadableError
from campaign_site.imports.words import bare, clipped, quoted, tidy
from rules.world.briefing import MOST_CANTONS

Ring = NDArray[np.float64]
Part = list[Ring]  # An outline, then its holes.

_EXPORT = "Export the map again as GeoJSON."
_TOO_MANY_POINTS = f"The map is past the limit of {MOST_POINTS:,} points. Simplify it first."
_NAMELIKE = re.compile(r"name|nom|nam\b|title|label|canton|kanton|province|region|county|admin")
_DEGREES = re.compile(r"CRS:?(?:84|83)|EPSG:[\d.]*:?4\d\d\d\b", re.IGNORECASE)


class Node(Struct):
    """Any GeoJSON object: a collection, a feature or a geometry."""

    type: str
    features: list["Node"] = []
    geometry: "Node | None" = None
    geometries: list["Node"] = []
    coordinates: msgspec.Raw = msgspec.Raw(b"[]")
    # PHP writes an empty object as a list.
    properties: dict[str, Any] | list[Any] | None = None
    id: str | float | None = None
    crs: Any = None


class Survey(Struct):
    regions: dict[str, list[Part]]
    # The properties that could name the regions, the likeliest first, and the one that does.
    properties: list[str]
    named_by: str
    # The file names a coordinate system other than longitude and latitude.
    projected: bool
    notes: list[str]


def survey(data: bytes, named_by: str) -> Survey:
    root = _decode(data)
    features = root.features if root.type == "FeatureCollection" else [root]
    shaped = _shaped(features)
    labels = [_labels(feature) for feature, _ in shaped]
    properties = _likeliest(labels)
    if named_by and named_by not in properties:
        raise UnreadableError(f"The regions have no property {quoted(named_by)}. Choose another.")
    named_by = named_by or next(iter(properties), "")
    notes = []
    if skipped := len(features) - len(shaped):
        notes.append(f"Features with no area, such as points and lines, were left out: {skipped}.")
    regions = _gathered([label.get(named_by, "") for label in labels], shaped, notes)
    system = re.search(r"EPSG|CRS", str(root.crs)) and not _DEGREES.search(str(root.crs))
    return Survey(regions, properties, named_by, bool(system), notes)


def _decode(data: bytes) -> Node:
    # Every point opens a bracket, and so does every ring, of four points or more.
    if data.count(b"[") + data.count(b"{") > 2 * MOST_POINTS:
        raise UnreadableError(_TOO_MANY_POINTS)
    try:
        root = msgspec.json.decode(data.decode("utf-8-sig"), type=Node)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableError(f"Line {line} is not UTF-8, as GeoJSON must be. {_EXPORT}") from None
    except msgspec.DecodeError as error:
        raise UnreadableError(f"The file is not GeoJSON: {tidy(str(error))}. {_EXPORT}") from None
    except RecursionError:
        raise UnreadableError(f"The file is nested far deeper than a map is. {_EXPORT}") from None
    if root.type == "Topology":
        raise UnreadableError(f"The file is TopoJSON. {_EXPORT}")
    return root


def _shaped(features: list[Node]) -> list[tuple[Node, list[Part]]]:
    shaped, points = [], 0
    for number, feature in enumerate(features, 1):
        try:
            parts = list(_parts(feature.geometry or feature))
        except ValueError:
            raise UnreadableError(
                f"Feature {number}: its coordinates are not rings of three or more points, each a "
                f"pair of numbers. {_EXPORT}"
            ) from None
        points += sum(len(ring) for part in parts for ring in part)
        if points > MOST_POINTS:
            raise UnreadableError(_TOO_MANY_POINTS)
        if parts:
            shaped.append((feature, parts))
    if not shaped:
        raise UnreadableError("The file has no polygons. Export the layer that holds the regions.")
    return shaped


def _parts(geometry: Node) -> Iterator[Part]:
    for member in geometry.geometries:
        yield from _parts(member)
    polygons = []
    if geometry.type == "Polygon":
        polygons = [msgspec.json.decode(geometry.coordinates, type=list[list[list[float]]])]
    elif geometry.type == "MultiPolygon":
        polygons = msgspec.json.decode(geometry.coordinates, type=list[list[list[list[float]]]])
    yield from ([_ring(ring) for ring in polygon] for polygon in polygons if polygon)


def _ring(points: list[list[float]]) -> Ring:
    ring = np.array([point[:2] for point in points], dtype=np.float64)
    if len(ring) < 3 or ring.shape[1] < 2 or np.abs(ring).max() > 1e12:
        raise ValueError
    return ring


def _labels(feature: Node) -> dict[str, str]:
    properties = feature.properties if isinstance(feature.properties, dict) else {}
    return {
        key: clipped(tidy(str(value).removesuffix(".0")))
        for key, value in ({"id": feature.id} | properties).items()
        if isinstance(value, str | int | float) and not isinstance(value, bool)
    }


def _likeliest(labels: list[dict[str, str]]) -> list[str]:
    columns: dict[str, list[str]] = {}
    for label in labels:
        for key, value in label.items():
            if value:
                columns.setdefault(key, []).append(value)
    if len(columns) > MOST_PROPERTIES:
        raise UnreadableError(
            f"The map is past the limit of {MOST_PROPERTIES} properties. {_EXPORT}"
        )

    def likelihood(key: str) -> tuple[float, ...]:
        values, words = set(columns[key]), bare(key)
        # "Bern" is a name; "BE" and "CH-02" are codes.
        wordy = sum(not re.fullmatch(r"[A-Z]{1,3}|[^ ]*\d[^ ]*", v) for v in values) / len(values)
        namelike = bool(_NAMELIKE.search(words))
        varied = len(values) > 1 and len(columns[key]) * 2 >= len(labels)
        return (
            varied and words == "name",
            varied and namelike and wordy > 0.5,
            len(values) * 2 > len(labels),
            namelike,
            wordy > 0.5,
            len(values),
            words == "name en",
        )

    return sorted(columns, key=likelihood, reverse=True)


def _gathered(
    names: list[str], shaped: list[tuple[Node, list[Part]]], notes: list[str]
) -> dict[str, list[Part]]:
    regions: dict[str, list[Part]] = {}
    spellings: dict[str, str] = {}
    taken = {name.casefold() for name in names}
    joined: dict[str, None] = {}
    for number, (name, (_, parts)) in enumerate(zip(names, shaped, strict=True), 1):
        if not name:
            name = f"Region {number}"
            while name.casefold() in taken:
                name += "′"
        name = spellings.setdefault(name.casefold(), name)
        if name in regions:
            joined[name] = None
        regions.setdefault(name, []).extend(parts)
    if len(regions) > MOST_CANTONS:
        raise UnreadableError(f"The map is past the limit of {MOST_CANTONS:,} cantons. Crop it.")
    if nameless := names.count(""):
        notes.append(f"Regions with no name were numbered: {nameless}.")
    notes += [f"The features called {quoted(name)} were joined as one canton." for name in joined]
    return regions
