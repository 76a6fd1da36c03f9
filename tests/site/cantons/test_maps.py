import re
from itertools import accumulate, pairwise
from xml.etree import ElementTree

import msgspec
import pytest
from django.template import Context, Template
from msgspec.structs import replace

from campaign_site.cantons.charts import chart_of, load_chart, store_map
from campaign_site.cantons.drawing.names import BELOW, BESIDE, stand_of
from campaign_site.cantons.drawing.pieces import thousands
from campaign_site.cantons.drawing.sprite import symbols
from campaign_site.cantons.liveries import EMBLEMS, liveries
from campaign_site.cantons.models import Canton, Map
from campaign_site.cantons.svg import Arrow, Marks, draw_map, draw_marks, terrain_svg
from rules.briefings import SHIPPED
from rules.briefings.hexes import hex_briefing
from rules.fog import open_view, view
from rules.world.briefing import Briefing, CantonPlan, LegionPlan, StatePlan, StrongholdPlan
from rules.world.opening import open_world
from rules.world.pieces import Sighting

HEXES = hex_briefing(4, "test")
RED = (StatePlan("red"),)
SQUARE = ((0, 0), (90, 0), (90, 90), (0, 90))
ODD_MAPS = {
    "empty": (),
    "one town": (CantonPlan("a"),),
    "no places": (CantonPlan("a", neighbours=("b",)), CantonPlan("b"), CantonPlan("c")),
    "one place": (CantonPlan("a", neighbours=("b",), at=(5, 5)), CantonPlan("b", at=(5, 5))),
    "open ring": (CantonPlan("a", terrain="rough", shape=(SQUARE,)), CantonPlan("b")),
    "no area": (CantonPlan("a", terrain="rough", shape=((), ((1, 1),), ((1, 1),) * 5)),),
    "crossed": (
        CantonPlan("a", owner="red", shape=(((0, 0), (90, 90), (90, 0), (0, 90)), SQUARE)),
    ),
}


def drawn(briefing, seen=None, **options):
    seen = seen or open_view(open_world(briefing))
    options = {"terrain_url": "/terrain.svg"} | options
    return draw_map(chart_of(briefing), seen, liveries(briefing.states), **options)


def values(svg, attribute):
    return [e.get(attribute) for e in ElementTree.fromstring(svg).iter() if e.get(attribute)]


def test_one_geography_is_stored_once(db):
    decoded = msgspec.json.decode(msgspec.json.encode(HEXES), type=Briefing)
    assert store_map(HEXES) == store_map(replace(decoded, name="Another", legions=()))
    assert (Map.objects.count(), Canton.objects.count()) == (1, len(HEXES.cantons))
    assert store_map(hex_briefing(4, "other")) != store_map(HEXES)


@pytest.mark.parametrize("briefing", [HEXES, Briefing(RED, ())], ids=["hexes", "empty"])
def test_a_chart_loads_in_one_query_and_then_none(db, django_assert_num_queries, briefing):
    map_id = store_map(briefing).id
    load_chart.cache_clear()
    with django_assert_num_queries(1):
        chart = load_chart(map_id)
        assert load_chart(map_id) is chart
        assert terrain_svg(chart) == terrain_svg(chart_of(briefing))
    assert list(chart.board.cantons.values()) == list(open_world(briefing).board.cantons.values())


def test_an_unknown_map_is_an_error(db):
    with pytest.raises(Map.DoesNotExist):
        load_chart("0" * 64)


@pytest.mark.parametrize("cantons", ODD_MAPS.values(), ids=ODD_MAPS)
def test_every_canton_of_an_odd_map_can_be_tapped(cantons):
    briefing = Briefing(RED, cantons)
    svg = drawn(briefing, view(open_world(briefing), "red"), terrain_url="")
    assert values(svg, "data-canton") == [canton.id for canton in cantons]


def test_a_border_is_drawn_as_cut_only_if_it_looks_open_and_is_not():
    def square(x, name, *neighbours, **more):
        ring = ((x, 0), (x + 120, 0), (x + 120, 120), (x, 120))
        return CantonPlan(name, neighbours=neighbours, at=(x + 60, 60), shape=(ring,), **more)

    row = square(0, "a", "b"), square(120, "b"), square(240, "c")
    chart = chart_of(
        Briefing((StatePlan("france"),), (*row, square(360, "d", terrain="impassable")))
    )
    cuts = {key: [cut.beyond for cut in chart.plate.cuts(key)] for key in chart.board.cantons}
    assert cuts == {"a": [], "b": ["c"], "c": ["b"], "d": []}
    assert '<g id="map-cuts"><path d="M240 0l0 120"/></g>' in terrain_svg(chart)


def test_every_reference_finds_its_shape():
    in_file = {f"/terrain.svg#{name}" for name in values(terrain_svg(chart_of(HEXES)), "id")}
    referred = {href for href in values(drawn(HEXES), "href") if href.startswith("/terrain")}
    assert referred and referred <= in_file
    alone = drawn(HEXES, terrain_url="")
    assert set(values(alone, "href")) <= {f"#{name}" for name in values(alone, "id")}


def test_only_legions_in_sight_are_drawn_and_old_ones_are_dated():
    world = open_world(HEXES)
    seen = view(world, "aldermark")
    hidden = next(x for x in world.legions.values() if x.id not in seen.legions)
    assert hidden.name not in drawn(HEXES, seen)
    seen.sightings = {hidden.canton: Sighting(3, hidden.state, hidden)}
    svg = drawn(HEXES, seen)
    assert hidden.name in svg and ">turn 3<" in svg
    assert set(values(svg, "data-legion")) == set(seen.legions)
    assert "fog" in values(svg, "class")
    assert "fog" not in values(drawn(HEXES), "class")


def covers(path, x, y):
    """Whether a path of straight steps, filled even-odd, covers a point."""
    crossings = 0
    for ring in path.split("M")[1:]:
        steps = list(map(int, re.findall(r"-?\d+", ring)))
        corners = list(zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True))
        for (x0, y0), (x1, y1) in pairwise([*corners, corners[0]]):
            crossings += (y0 > y) != (y1 > y) and x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)
    return crossings % 2 == 1


def chequers():
    """Squares that meet only at their corners, and one that is twice as wide."""
    rings = [tuple((x + 90 * (n % 3), y + 90 * (n // 3)) for x, y in SQUARE) for n in (0, 2, 4, 8)]
    rings.append(((0, 270), (180, 270), (180, 360), (0, 360)))
    cantons = (CantonPlan(f"c{n}", shape=(ring,)) for n, ring in enumerate(rings))
    return Briefing(RED, tuple(cantons))


@pytest.mark.parametrize("briefing", [HEXES, chequers()], ids=["hexes", "chequers"])
@pytest.mark.parametrize("part", [slice(0), slice(1), slice(None, None, 2), slice(1, None)])
def test_fog_covers_just_the_cantons_out_of_sight(briefing, part):
    seen, at = open_view(open_world(briefing)), chart_of(briefing).plate.sheet.at
    seen.in_sight = frozenset(list(at)[part])
    (veil,) = ElementTree.fromstring(drawn(briefing, seen)).find(".//*[@id='map-fog']")
    assert {canton for canton in at if not covers(veil.get("d"), *at[canton])} == seen.in_sight
    assert not covers(veil.get("d"), -50, 50)


def test_a_remembered_owner_is_dated():
    seen = view(open_world(HEXES), "aldermark")
    far = next(
        c.id for c in seen.board.cantons.values() if c.id not in seen.in_sight and not c.value
    )
    seen.sightings = {far: Sighting(5, HEXES.states[1].id)}
    assert ">turn 5<" in drawn(HEXES, seen)


def test_names_and_ids_stay_text():
    text = '"><b>&{0}'
    canton = CantonPlan(text, text + "\x01", ("b",), owner=text, stronghold=StrongholdPlan(1))
    legion = LegionPlan(text, text, 1_000, state=text)
    briefing = Briefing((StatePlan(text),), (canton, CantonPlan("b")), (legion,))
    marks = Marks([Arrow(text, [text, "b"], text)], [text], [text])
    svg = drawn(briefing, terrain_url="", marks=marks)
    assert "<b>" not in svg
    assert values(svg, "data-legion") == [text]


def test_an_arrow_across_the_edge_runs_off_one_side_and_on_at_the_other():
    corner, colours = HEXES.cantons[0], liveries(HEXES.states)

    def strokes(goal):
        marks = Marks([Arrow("aldermark", [corner.id, goal])])
        return values(draw_marks(chart_of(HEXES), colours, marks), "d")[0].count("M")

    assert [strokes(near) for near in corner.neighbours] == [1, 1, 2, 2, 2, 2]


def test_liveries_fill_in_what_no_other_state_has():
    states = [StatePlan("a", emblem="dodo"), StatePlan("b", "B", "#2B5AA6", "eagle")]
    first, second = liveries(states).values()
    assert (first.name, first.colour, first.emblem) == ("a", "#b3312c", "lion")
    assert first.hatch != second.hatch
    shield = Template("{% load maps %}{% emblem it %}").render(Context({"it": second}))
    assert "icons.svg#eagle" in shield and "#2B5AA6" in shield
    assert set(EMBLEMS) < set(values(f"<svg>{symbols()}</svg>", "id"))


def test_counters_round_men_down():
    men = (850, 1_000, 2_590, 24_900, 999_999, 1_250_000)
    assert list(map(thousands, men)) == ["850", "1k", "2.5k", "24k", "999k", "1.2m"]


def test_a_name_steps_aside_from_where_its_neighbours_counter_would_stand():
    sheet = chart_of(SHIPPED["europe-1805"].build(6, "")).plate.sheet
    assert stand_of(sheet, sheet.board["hamburg"]) == BESIDE
    assert stand_of(sheet, sheet.board["paris"]) == BELOW
