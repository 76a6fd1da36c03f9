import random
from math import dist
from statistics import median

import msgspec
import pytest
import shapely

from campaign_site.imports.regions import Island, chart, read_regions
from rules.world.briefing import Briefing, StatePlan
from rules.world.opening import contradictions
from tests.site.imports.files import box, feature, geojson, refusal, sample

ROOKS = {"a": {"b", "c"}, "b": {"a", "d"}, "c": {"a", "d"}, "d": {"b", "c"}}
CORNERS = {"a": (0, 0), "b": (1, 0), "c": (0, 1), "d": (1, 1)}


def neighbours(*features):
    return {c.id: set(c.neighbours) for c in chart(geojson(*features)).cantons}


def test_switzerland():
    found = read_regions(sample("swiss-cantons.geojson").read_bytes())
    cantons = {canton.id: canton for canton in found.cantons}
    assert (len(cantons), found.islands) == (26, ())
    assert cantons["geneve"].neighbours == ("vaud",)
    assert set(cantons["jura"].neighbours) == {"basel-landschaft", "solothurn", "neuchatel", "bern"}
    links = [(canton, cantons[n]) for canton in found.cantons for n in canton.neighbours]
    assert 100 < median(dist(a.at, b.at) for a, b in links) < 150
    for a, b in links:
        assert len({p for ring in a.shape for p in ring} & {p for r in b.shape for p in r}) > 1
    for canton in found.cantons:
        assert sum(shapely.contains_xy(shapely.Polygon(r), *canton.at) for r in canton.shape) % 2
    assert cantons["ticino"].at[1] > cantons["zurich"].at[1]
    briefing = Briefing((StatePlan("france"),), found.cantons, atlas=found.atlas)
    assert not list(
        contradictions(msgspec.json.decode(msgspec.json.encode(briefing), type=Briefing))
    )


@pytest.mark.parametrize("error", [0, 1e-9, 1e-4, 0.002])
@pytest.mark.parametrize("unit", [1, 50_000])
def test_slivers_do_not_part_neighbours_and_a_corner_is_no_border(error, unit):
    chance = random.Random(1)
    for _ in range(10):
        squares = [
            feature(
                name,
                [
                    [unit * (n + chance.uniform(-error, error)) for n in point]
                    for point in box(x, y, x + 1, y + 1)[:4]
                ],
            )
            for name, (x, y) in CORNERS.items()
        ]
        assert neighbours(*squares) == ROOKS


def test_a_border_needs_no_shared_vertex():
    found = neighbours(feature("a", box(0, 40, 10, 50)), feature("b", box(10, 43, 15, 47)))
    assert found == {"a": {"b"}, "b": {"a"}}


@pytest.mark.parametrize("holes", [[], [box(1, 1, 2, 2)]])
def test_an_enclave_with_or_without_its_hole(holes):
    data = geojson(feature("Italy", box(0, 0, 3, 3), *holes), feature("Rome", box(1, 1, 2, 2)))
    italy, rome = chart(data).cantons
    assert (len(italy.shape), rome.neighbours) == (2, ("italy",))
    assert not shapely.contains_xy(shapely.Polygon(rome.shape[0]), *italy.at)


def test_a_ring_that_crosses_itself_is_mended():
    bow = feature("a", [[0, 0], [1, 1], [1, 0], [0, 1], [0, 0]])
    assert neighbours(bow, feature("b", box(1, 0, 2, 1)))["a"] == {"b"}


def test_features_of_one_name_are_one_canton_and_islands_are_pointed_out():
    names = {0: "Main", 1: "Coast", 2: "MAIN", 4: "Isle", 5: "Skerry", -1: "Far"}
    town = {"type": "Feature", "geometry": {"type": "Point", "coordinates": [0, 0]}}
    found = chart(geojson(town, *(feature(n, box(x, 0, x + 1, 1)) for x, n in names.items())))
    assert [canton.name for canton in found.cantons] == ["Main", "Coast", "Isle", "Skerry", "Far"]
    (island,) = found.islands
    assert island == Island(("isle", "skerry"), ("isle", island.crossing[1]))
    assert len(found.notes) == 2


@pytest.mark.parametrize(
    "middle",
    [[box(178, 0, -178, 4)], [box(178, 0, 180, 4), box(-180, 0, -178, 4)]],
    ids=["whole", "cut"],
)
def test_the_antimeridian(middle):
    sides = feature("w", box(174, 0, 178, 4)), feature("e", box(-178, 0, -174, 4))
    west, east, between = chart(geojson(*sides, *(feature("m", ring) for ring in middle))).cantons
    assert west.at[0] < between.at[0] < east.at[0]
    assert (between.neighbours, len(between.shape)) == (("w", "e"), 1)


def test_a_map_of_the_world_wraps():
    found = chart(geojson(*(feature(str(x), box(x, -9, x + 90, 9)) for x in range(-180, 180, 90))))
    assert found.atlas.wraps
    assert [len(canton.neighbours) for canton in found.cantons] == [2, 2, 2, 2]


def test_degrees_are_projected_and_planar_coordinates_are_not():
    def proportion(**options):
        atlas = chart(geojson(feature("a", box(10, 59, 12, 61))), **options).atlas
        return round((atlas.width - 80) / (atlas.height - 80), 1)

    assert (proportion(), proportion(planar=True)) == (0.5, 1)


def test_names_come_from_the_likeliest_property_or_the_chosen_one():
    data = geojson(
        feature(None, box(0, 0, 1, 1), GID="CH.1", NAME_0="Suisse", NAME_1="Genève", code="GE"),
        feature(None, box(1, 0, 2, 1), GID="CH.2", NAME_0="Suisse", NAME_1="Vaud", code="VD"),
    )
    assert [canton.name for canton in chart(b"\xef\xbb\xbf" + data).cantons] == ["Genève", "Vaud"]
    assert [canton.name for canton in chart(data, "code").cantons] == ["GE", "VD"]


SQUARE = box(0, 0, 1, 1)
REFUSED = {
    "empty": lambda: b"",
    "not GeoJSON": lambda: geojson(feature("a", SQUARE))[:-5],
    "TopoJSON": lambda: b'{"type": "Topology"}',
    "no polygons": geojson,
    "Feature 2": lambda: geojson(feature("a", SQUARE), feature("b", [[0, "north"]])),
    "“a” has no area": lambda: geojson(feature("a", [[0, 0], [1, 1], [2, 2]])),
    "is covered": lambda: geojson(feature("a", SQUARE), feature("b", SQUARE)),
    "nested": lambda: b'{"type": "Feature", "crs": ' + b"[" * 200_000,
    "500,000 points": lambda: geojson(feature("a", SQUARE * 100_001)),
    "10,000 cantons": lambda: geojson(*(feature(str(n), SQUARE) for n in range(10_001))),
    "30 MB": lambda: b" " * 2**25,
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    assert message in refusal(read_regions, REFUSED[message]())
