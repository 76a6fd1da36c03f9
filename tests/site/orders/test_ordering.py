import json

import pytest

from campaign_site.orders.models import Order
from campaign_site.orders.sheets import read_sheets
from campaign_site.turns.tasks import sweep
from rules.field.marching import March
from rules.politics.war import DeclareWar
from tests.site.campaigns import Table, road_briefing

ATTACK = March("guard", ("ulm",))


def saved(table, command="france"):
    return read_sheets(table.sitting)[table.seat(command).pk].orders[:2]


def test_a_saved_order_runs_without_ready(table):
    table.france.march("guard", "ulm")
    table.close()
    assert table.world.at("ulm").id == "guard"


def test_a_second_march_replaces_the_legions_first(table):
    table.france.march("guard", "metz")
    table.france.march("guard", "ulm")
    assert saved(table) == [ATTACK, None]


def test_a_double_click_gives_one_order(table):
    for _ in range(2):
        table.france.order("declare_war", target="russia")
    assert saved(table) == [DeclareWar("russia"), None]


def test_slots_can_be_reordered_and_cleared(table):
    table.france.march("guard", "ulm")
    table.france.order("declare_war", target="russia")
    table.france.post("play:swap", slot=1)
    assert saved(table) == [DeclareWar("russia"), ATTACK]
    table.france.post("play:clear", slot=1)
    assert saved(table) == [None, ATTACK]


def test_an_order_too_many_is_refused_and_displaces_nothing(table):
    table.france.march("guard", "ulm")
    table.france.order("declare_war", target="russia")
    refusal = table.france.order("offer_peace", target="austria")
    assert refusal.status_code == 422
    assert "slots are full" in refusal.text
    assert saved(table) == [ATTACK, DeclareWar("russia")]


@pytest.mark.parametrize("htmx", [False, True])
def test_an_order_from_a_closed_turn_is_refused_plainly(table, htmx):
    stale = table.turn.pk
    table.close()
    order = json.dumps({"order": "march", "legion": "guard", "path": ["ulm"]})
    refusal = table.france.post("play:give", turn=stale, order=order, htmx=htmx)
    assert refusal.status_code == 409
    assert "Turn 2 is open now" in refusal.text
    assert not Order.objects.exists()


def test_a_stale_tab_cannot_press_ready_for_the_next_turn(table):
    stale = table.turn.pk
    table.close()
    assert table.france.post("play:ready", turn=stale, ready="1").status_code == 409
    assert not read_sheets(table.sitting)[table.seat("france").pk].ready


def test_an_impossible_order_is_refused_with_its_reason(table):
    refusal = table.france.march("guard", "kiev")
    assert refusal.status_code == 422
    assert "Kiev does not border" in refusal.text


def test_an_order_that_an_earlier_slot_would_allow_is_saved_with_a_warning(db):
    table = Table(road_briefing(wars=[], settings={"relation": "closed"}))
    table.france.order("march", slot=2, legion="guard", path=["ulm"])
    assert "the border of Ulm is closed" in table.france.read("play:game")
    table.france.order("declare_war", target="austria")
    page = table.france.read("play:game")
    assert "is closed" not in page
    assert "Battle at Ulm" in page


def test_the_routes_are_sent_again_only_when_the_treaties_change(db):
    table = Table(road_briefing(wars=[], settings={"relation": "closed"}))
    table.france.order("declare_war", target="austria")
    key = table.france.get("play:game").context["plan"].treaties_key
    order = json.dumps({"order": "march", "legion": "guard", "path": ["ulm"]})
    saved = table.france.post("play:give", htmx=True, treaties=key, order=order)
    assert 'id="reach"' not in saved.text
    assert 'id="reach"' in table.france.post("play:clear", htmx=True, treaties=key, slot=1).text


@pytest.mark.parametrize(
    "order",
    [
        "",
        "[]",
        "{",
        "[" * 9_000,
        '{"order": "fly"}',
        '{"order": "march", "legion": "guard", "path": ["atlantis"]}',
        '{"order": "march", "legion": "guard", "path": []}',
        '{"order": "march", "legion": "\\u0000", "path": ["ulm"]}',
        '{"order": "declare_war", "target": "atlantis"}',
        '{"order": "detach", "legion": "guard", "to": "metz", "men": -1}',
    ],
)
def test_a_malformed_order_is_refused(table, order):
    assert table.france.post("play:give", order=order).status_code == 422
    assert not Order.objects.exists()


@pytest.mark.parametrize("slot", [0, -1, 3, 10**30, "one"])
def test_only_the_seats_own_slots_can_be_used(table, slot):
    assert table.france.order("muster", slot=slot, legion="guard").status_code == 422
    assert table.france.post("play:clear", slot=slot).status_code == 422
    assert table.france.post("play:swap", slot=slot).status_code == 422


def test_typed_blanks_complete_an_order(table):
    order = json.dumps({"order": "detach", "legion": "guard", "to": "metz", "men": 1})
    table.france.post("play:give", order=order, **{"order-men": "5000", "order-name": "Voltigeurs"})
    table.close()
    assert (table.world.at("metz").name, table.world.at("metz").men) == ("Voltigeurs", 5_000)


def test_every_price_is_shown_before_it_is_paid(table):
    page = table.france.read("play:diplomacy")
    assert "+10 Political to you, −10 Political to Russia" in page
    assert "−10 Political to you" in page
    assert "each of you pays 10 Political" in page


def test_a_reply_can_be_changed_until_the_closing(table):
    table.france.order("offer_peace", target="austria")
    table.close()
    assert "France offers peace" in table.austria.read("play:needs")
    for answer in ("refuse", "accept"):
        reply = json.dumps({"reply": answer, "proposal": "peace", "from": "france"})
        table.austria.post("play:reply", reply=reply)
    assert "Nothing is waiting" in table.austria.read("play:needs")
    assert table.russia.post("play:reply", reply=reply).status_code == 422
    table.close()
    assert table.world.treaties.wars == []


def test_the_turn_closes_early_only_while_all_are_ready(table):
    for person in table.people.values():
        person.ready()
    table.russia.ready(False)
    sweep()
    assert table.turn.number == 1
    table.russia.ready()
    sweep()
    assert table.turn.number == 2


def test_resigning_shows_its_cost_and_then_leaves_the_state_to_a_caretaker(table):
    assert "−90 Political" in table.austria.read("play:resign")
    table.austria.post("play:resign")
    assert table.world.states["france"].political == 10
    assert table.austria.march("hussars", "linz").status_code == 422
    table.france.ready()
    table.russia.ready()
    sweep()
    assert table.turn.number == 2
