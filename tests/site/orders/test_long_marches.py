from itertools import chain

import pytest
from msgspec.structs import replace

from campaign_site.cantons.charts import load_chart
from campaign_site.journal.sitting import locked
from campaign_site.orders.routing import legs_to
from campaign_site.orders.sheets import read_sheets
from campaign_site.turns.clock import close_now
from campaign_site.turns.closing import close_if_due
from rules.briefings.hexes import hex_briefing
from rules.field.routes import best_routes
from rules.world.opening import open_world
from rules.world.pieces import Troops
from tests.rules.court.courts import court
from tests.site.campaigns import Table, legion, road_briefing
from tests.site.clocks import records
from tests.site.queries import counted
from tests.site.umpiring import rule

pytestmark = pytest.mark.django_db


def road(*others, **options):
    """The Guard is in Paris. Austria, its enemy, holds the road from Ulm to Brno."""
    legions = [legion("guard", "france", "paris", 20_000, melee=8, move=1), *others]
    briefing = road_briefing(legions=legions, settings={"supply": False})
    return Table(briefing, **options)


def send(table, goal, key="guard"):
    return table.france.post("play:far", query={"legion": key, "to": goal})


def sheet(table):
    return read_sheets(table.sitting)[table.seat("france").pk]


def where(table):
    return table.world.legions["guard"].canton


def test_each_leg_is_an_ordinary_order_but_not_the_player_speaking():
    table = road()
    assert "3 turns, halting in Metz and Baden" in table.france.read(
        "play:far", legion="guard", to="ulm"
    )
    assert not sheet(table).bodies
    send(table, "ulm")
    table.close()
    page = table.france.read("play:game")
    assert "Guard marches to Baden" in page and "Bound for Ulm: 2 turns to go" in page
    assert 'class="arrow seen"' in page
    table.close()
    table.close()
    assert where(table) == "ulm" and "Guard has reached Ulm" in table.france.read("play:game")
    assert records(table)["france"] == (1, 2) and not sheet(table).bodies


@pytest.mark.parametrize(
    ("change", "end"), [("clear", "metz"), ("march", "paris"), ("swap", "ulm")]
)
def test_changing_a_leg_calls_the_march_off_and_moving_it_does_not(change, end):
    table = road()
    send(table, "ulm")
    table.close()
    if change == "march":
        table.france.march("guard", "paris")
    else:
        table.france.post(f"play:{change}", slot=1)
    table.close()
    table.close()
    assert where(table) == end


def test_it_is_routed_by_the_view_alone_and_stops_on_contact():
    clear, held = road(), road(legion("hussars", "austria", "linz", 9_000, melee=4))
    for table in (clear, held):
        send(table, "linz")
    assert sheet(clear).marches == sheet(held).marches
    for _ in range(2):
        held.close()
    assert where(held) == "baden" and not sheet(held).bodies
    assert "Guard has met the enemy, and stopped its march to Linz" in held.france.read(
        "play:needs"
    )
    held.france.march("guard", "metz")
    assert "met the enemy" not in held.france.read("play:needs")


def test_it_stops_short_of_a_garrison():
    table = road()
    table.rewrite(lambda world: world.garrisons.update(vienna=Troops(men=3_000, full=3_000)))
    send(table, "vienna")
    for _ in range(4):
        table.close()
        assert table.world.owners["vienna"] == "austria"
    assert where(table) == "linz" and "met the enemy" in table.france.read("play:needs")
    assert send(table, "vienna").status_code == 422


def test_an_undo_restores_the_march_as_it_was_in_that_turn():
    table = road()
    send(table, "linz")
    table.close()
    before = sheet(table)
    table.close()
    rule(table.umpire, "undo")
    after = sheet(table)
    assert (after.marches, after.bodies, after.has_spoken) == (before.marches, before.bodies, False)
    table.close()
    assert where(table) == "baden" and sheet(table).marching


def test_the_caretaker_ends_it():
    table = road(founder_plays="russia")
    send(table, "linz")
    for _ in range(3):
        table.close()
    assert where(table) == "ulm" and "since the caretaker took over" in table.france.read(
        "play:game"
    )


@pytest.mark.parametrize(
    ("key", "goal"),
    [("guard", "paris"), ("guard", "ulm"), ("guard", "none"), ("hussars", "metz"), ("", "")],
)
def test_a_march_that_cannot_be_is_refused(key, goal):
    table = road(legion("hussars", "austria", "baden", 9_000, melee=4))
    assert send(table, goal, key).status_code == 422 and not sheet(table).marches
    assert "would take" not in table.france.read("play:far", legion=key, to=goal)


def test_marches_cost_a_closing_no_queries():
    counts = []
    near, far = road(), road()
    near.france.march("guard", "metz")
    send(far, "linz")
    for table in (near, far):
        with locked(table.campaign.slug) as sitting:
            close_now(sitting)
        load_chart.cache_clear()
        with counted() as queries:
            assert close_if_due(sitting.turn.pk)
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize("move", [0, 1, 2, 3])
def test_a_route_takes_the_fewest_turns_that_the_rules_allow(move):
    world = open_world(hex_briefing(3, "routes"))
    marcher = replace(next(x for x in world.legions.values() if x.state), move=move)

    def halts(canton):
        routes = best_routes(world, replace(marcher, canton=canton)).items()
        return {end for end, route in routes if route.meeting == "enter" and not route.forced}

    turns, edge = {marcher.canton: 0}, [marcher.canton]
    for canton in edge:
        for end in sorted(halts(canton) - turns.keys()):
            turns[end] = turns[canton] + 1
            edge.append(end)
    assert max(turns.values()) > 1
    for goal in edge[1:]:
        legs = legs_to(world, marcher, goal)
        assert len(legs) == turns[goal] and list(chain(*legs))[-1] == goal
        starts = [marcher.canton, *(leg[-1] for leg in legs)]
        assert all(leg[-1] in halts(start) for start, leg in zip(starts, legs, strict=False))


def test_a_legion_that_strides_over_rough_ground_plans_its_legs_so():
    world = court("france:guard@paris", "metz terrain=rough", "ulm terrain=rough")
    assert legs_to(world, world.legions["guard"], "ulm") == [("metz",), ("ulm",)]
    winged = world.place(replace(world.legions["guard"], abilities=("winged",)))
    assert legs_to(world, winged, "ulm") == [("metz", "ulm")]


def test_a_legion_marches_on_under_the_new_id_that_its_decoys_give_it():
    legions = [legion("guard", "france", "paris", 20_000, move=1)]
    table = Table(road_briefing(legions=legions, settings={"court": True}))
    table.france.post("play:reply", reply='{"reply": "choose_avatar", "powers": {"deceit": 1}}')
    send(table, "baden")
    table.france.order(
        "perform_ritual", ritual="phantom_muster", subject="guard", cantons=["paris"]
    )
    table.close()
    assert "guard" not in table.world.legions
    table.close()
    assert table.world.at("baden").name == "Guard"
