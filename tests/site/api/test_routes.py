import json

import pytest

from campaign_site.orders.models import Order
from campaign_site.turns.tasks import sweep
from rules.kinds import ORDERS
from rules.world.pieces import Sighting
from tests.rules.positions import remind
from tests.site.api.callers import CALLS, MARCH, Caller, check, failure, operations
from tests.site.api.scenes import SCENES
from tests.site.campaigns import Table

WRITES = [name for name, (method, *_) in CALLS.items() if method == "POST" and name != "send"]


def test_every_route_takes_and_gives_what_the_document_says(france, table, client):
    document = client.get("/api/openapi.json").json()
    described = operations(document)
    assert set(described) == {"campaigns", *CALLS, *SCENES}
    table.rewrite(lambda w: remind(w, "france", kiev=Sighting(1, "russia", w.at("kiev"))))
    assert france.read("/view")["sightings"]["kiev"]["legion"]
    for name, (_, path, fields) in CALLS.items():
        response = france.call(name)
        assert response.status_code == 200, response.text
        assert "no-store" in response["Cache-Control"]
        check(document, described[name]["responses"]["200"], response.json())
        if fields:
            check(document, described[name]["requestBody"], france.body(path, fields))
    listed = france.client.get("/api/campaigns").json()
    check(document, described["campaigns"]["responses"]["200"], listed)
    table.france.march("guard", "ulm")
    table.close()
    check(document, described["report"]["responses"]["200"], france.read("/reports/2"))
    check(document, described["view"]["responses"]["default"], france.get("/reports/9").json())


def test_the_document_names_every_kind_of_order_and_there_is_no_docs_page(client):
    schemas = client.get("/api/openapi.json").json()["components"]["schemas"]
    assert set(schemas["Giving"]["properties"]["order"]["discriminator"]["mapping"]) == set(ORDERS)
    assert {"legions", "board", "sightings"} <= set(schemas["View"]["required"])
    assert failure(client.get("/api/docs")) == (404, "not_found")


def test_orders_are_saved_moved_cleared_and_run_as_on_the_pages(france, table):
    assert [each["slot"] for each in france.post("/orders", order=MARCH).json()["orders"]] == [1]
    war = {"order": "declare_war", "target": "russia"}
    france.post("/orders", order=war, slot=2)
    sheet = france.post("/orders/swap", slots=[1, 2]).json()
    assert [(each["slot"], each["order"]) for each in sheet["orders"]] == [(1, war), (2, MARCH)]
    assert sheet["orders"][1]["label"] in table.france.read("play:game")
    france.post("/orders/clear", slot=1)
    table.austria.ready()
    table.russia.ready()
    assert france.post("/ready").json()["ready"]
    sweep()
    assert france.read()["turn"] == 3
    assert france.read("/view")["legions"]["guard"]["canton"] == "metz"
    assert not table.world.treaties.hostile("france", "russia")
    report = france.read("/reports/2")
    assert report["closed"]
    assert "Metz" in report["sections"][0]["lines"][0]


def test_options_carry_prices_and_warnings_and_each_can_be_saved(france):
    offered = france.read("/options")
    war = next(o for o in offered if o["order"] == {"order": "declare_war", "target": "russia"})
    assert war["price"] == "+10 Political to you, −10 Political to Russia"
    assert any(each["would_fail"] and each["warnings"] for each in offered)
    for each in offered:
        assert france.post("/orders", order=each["order"], slot=1).status_code == 200
    assert {o["order"]["legion"] for o in france.read("/options", legion="guard")} == {"guard"}


def test_a_question_lists_its_answers_and_the_reply_takes_effect(france, table):
    assert len(france.read()["needs"]) == 1
    [question] = france.read("/orders")["questions"]
    accept = question["answers"][0]
    assert question["answered"] is None
    assert france.post("/replies", reply=accept).json()["questions"][0]["answered"] == accept
    assert france.read()["needs"] == []
    table.close()
    assert "russia" in table.world.side("france")


def test_the_boards_agree_with_the_world(france, table):
    political = france.read("/boards")["boards"][1]
    assert political["board"] == "political"
    points = {state.id: state.political for state in table.world.states.values()}
    assert {each["state"]: each["points"] for each in political["places"]} == points


def test_a_private_message_reaches_its_state_once_and_nobody_else(france, table):
    for _ in range(2):
        france.post("/messages/state-russia", text="Tilsit?", once="a")
    russia = Caller(table.russia)

    def unread():
        return {each["channel"]: each["unread"] for each in russia.read("/messages")}

    assert unread()["state-france"] == 1
    [message] = russia.read("/messages/state-france")["messages"]
    assert (message["sender"], message["text"]) == ("state-france", "Tilsit?")
    assert not any(unread().values())
    for other in (Caller(table.austria), Caller(table.umpire)):
        for each in other.read("/messages"):
            assert other.read(f"/messages/{each['channel']}")["messages"] == []


@pytest.mark.parametrize("operation", WRITES)
def test_a_write_for_a_closed_turn_is_stale(france, table, operation):
    _, path, fields = CALLS[operation]
    closed = table.turn.pk
    table.close()
    assert failure(france.post(path, turn_id=closed, **fields)) == (409, "stale")
    assert not Order.objects.filter(sheet__turn=table.turn).exists()


@pytest.mark.parametrize("slot", [0, -1, 7, 2**70])
def test_a_slot_that_is_not_there_is_refused(france, slot):
    assert failure(france.post("/orders", order=MARCH, slot=slot)) == (422, "refused")
    assert failure(france.get("/options", slot=slot)) == (422, "refused")
    assert france.read("/orders")["orders"] == []


def test_bad_requests_name_their_fault(france):
    def sent(body):
        return france.client.post(france.root + "/orders", body, "application/json")

    response = france.post("/orders", order=MARCH | {"path": 3})
    assert failure(response) == (400, "bad_request")
    assert "$.order.path" in response.json()["message"]
    assert "slto" in france.post("/orders", order=MARCH, slto=2).json()["message"]
    for body in (b"", b"turn_id=1", b'{"\xff": 1}', b'{"order":' + b"[" * 50_000):
        assert failure(sent(body)) == (400, "bad_request")
    assert failure(sent(json.dumps({"order": "x" * 64_000}))) == (413, "too_large")
    assert failure(france.get("/options", slot="first")) == (400, "bad_request")
    response = france.client.delete(france.root + "/view")
    assert (failure(response), response["Allow"]) == ((405, "wrong_method"), "GET")
    assert failure(france.get("/nothing")) == (404, "not_found")
    assert "no such route" in france.get("/view/").json()["message"]


def test_a_fault_of_the_sites_own_is_json_too(france, monkeypatch):
    monkeypatch.setattr("campaign_site.api.routes.campaigns.standings", lambda visit: 1 / 0)
    france.client.raise_request_exception = False
    assert failure(response := france.get("/boards")) == (500, "fault")
    assert "division" not in response.text


@pytest.mark.parametrize("stage", ["gathering", "over", "resigned", "umpire"])
def test_with_no_orders_to_give_every_route_still_answers_and_none_saves(db, stage):
    table = Table(start=stage != "gathering")
    for state in {"over": ["austria", "russia"], "resigned": ["france"]}.get(stage, []):
        table.people[state].post("play:resign")
    caller = Caller(table.umpire if stage == "umpire" else table.france)
    for operation in CALLS:
        response = caller.call(operation)
        assert response.status_code == 200 or failure(response)[0] in (404, 409, 422)
    assert caller.read("/options") == []
    assert not Order.objects.exists()
