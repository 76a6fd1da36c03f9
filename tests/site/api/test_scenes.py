"""Zone battles, standoffs, the table, appeals and votes, played by programs."""

import json
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction
from django.test import Client

from campaign_site.api.models import Token
from tests.site.api import scenes
from tests.site.api.callers import Caller, check, failure, operations
from tests.site.api.mutations import mutated
from tests.site.api.scenes import BRIGADES, SCENES, WIN, at_ulm, played, sealed
from tests.site.battles import mails
from tests.site.clocks import run_out
from tests.site.encounters.scenes import collision

pytestmark = pytest.mark.django_db
GAIN = {"choice": "gain"}


def refusal(response):
    assert failure(response) == (422, "refused")
    return response.json()["message"]


@pytest.mark.parametrize("operation", SCENES)
def test_a_route_is_shut_to_strangers_survives_junk_and_is_as_documented(operation, monkeypatch):
    monkeypatch.setattr(Token, "CALLS_A_MINUTE", 10_000)
    caller, path, body = SCENES[operation]()
    assert failure(Caller(caller.table.stranger()).send(path, body)) == (404, "not_found")
    assert failure(Client().post(caller.root + path)) == (401, "unauthorised")
    dice = Random(operation)
    for _ in range(12 if body else 0):
        with transaction.atomic():
            response = caller.send(path, json.dumps(mutated(body, dice)))
            assert response.status_code == 200 or failure(response)[0] < 500
            transaction.set_rollback(True)
    document = caller.client.get("/api/openapi.json").json()
    described, response = operations(document)[operation], caller.send(path, body)
    assert response.status_code == 200, response.text
    check(document, described["responses"]["200"], response.json())
    if body:
        check(document, described["requestBody"], body)


def test_deployments_are_secret_until_the_second_fights_the_battle():
    table = collision()
    france, austria, russia = (Caller(person) for person in table.people.values())
    [battle], [facing] = france.read("/zones"), austria.read("/zones")
    path = f"/zones/{battle['id']}"
    assert (battle["role"], battle["sealed"], battle["enemy"]) == ("attacker", None, facing["army"])
    assert "10 brigades, not 9" in refusal(france.post(path, brigades=BRIGADES[1:]))
    assert "neither principal" in refusal(russia.post(path, brigades=BRIGADES))
    assert france.post(path, brigades=battle["start"]).json()[0]["sealed"] == battle["start"]
    assert austria.read("/zones") == [facing | {"enemy_awaited": False}]
    assert russia.read("/zones") == Caller(table.umpire).read("/zones") == []
    mails()
    assert austria.post(path, brigades=facing["start"]).json() == []
    assert not table.world.engagements
    assert "has been fought" in mails()[table.france.player.email].subject
    assert failure(france.post(path, brigades=BRIGADES)) == (409, "stale")


def test_a_choice_is_secret_can_be_queued_and_withdrawn_and_plays_the_round():
    france, path, _ = scenes.choose()
    russia, austria = Caller(france.table.russia), Caller(france.table.austria)
    [before] = russia.read("/standoffs")
    assert GAIN in before["choices"]
    guess, horde = {"choice": "guess", "forces": 0}, {"choice": "attack", "target": "russia"}
    assert "exactly one force" in refusal(france.post(path, round=1, choice=guess))
    assert "on offer" in refusal(france.post(path, round=2, choice=horde | {"forces": 99}))
    assert "no choice to make" in refusal(austria.post(path, round=1, choice=GAIN))
    for number, choice in ((1, GAIN), (2, guess), (3, GAIN), (2, None)):
        [ours] = france.post(path, round=number, choice=choice).json()
    assert ours["sealed"] == {"1": GAIN, "3": GAIN}
    assert russia.read("/standoffs") == [before | {"awaited": ["russia"]}]
    assert austria.read("/standoffs") == []
    assert russia.post(path, round=1, choice=GAIN).json()[0]["round"] == 2
    assert failure(france.post(path, round=1, choice=GAIN)) == (409, "stale")


def test_a_result_counts_once_the_other_side_confirms_what_it_saw():
    france, path, body = scenes.result()
    table, austria = france.table, Caller(france.table.austria)
    assert "20,000 men" in refusal(france.send(path, body | {"losses": {"guard": 20_001}}))
    assert "not present" in refusal(france.send(path, body | {"losses": {"cossacks": 1}}))
    assert "kiev" in refusal(france.send(path, body | {"withdraw_to": "kiev"}))
    assert "Only those present" in refusal(Caller(table.russia).send(path, body))
    assert "is a ruling" in refusal(Caller(table.umpire).send(path, body))
    france.send(path, body | {"losses": {"hussars": 9_000}})
    seen, confirm = sealed(austria), path.replace("result", "confirm")
    assert "dispute that first" in refusal(austria.send(path, seen | {"winner": "defender"}))
    france.send(path, sealed(france, **WIN))
    assert "has changed" in refusal(austria.send(confirm, seen))
    assert "for you to confirm" in refusal(france.send(confirm, sealed(france)))
    assert austria.read("/battles")[0]["result"]["losses"] == WIN["losses"]
    assert austria.send(confirm, sealed(austria)).json() == []
    assert table.world.legions["guard"].men == 18_800


def test_those_absent_learn_only_the_stage_and_a_witness_no_losses():
    table = played(scenes.dispute())
    table.book(table.france)
    [ours], [theirs] = (Caller(each).read("/battles") for each in (table.france, table.russia))
    assert (ours["result"]["objection"], theirs["stage"]) == ("We lost fewer.", "disputed")
    told = {key for key, value in theirs.items() if value}
    assert told == {"id", "canton", "stage", "default"}
    table = played(scenes.result(humans=["france", "russia"], founder_plays="russia"))
    witnessed = at_ulm(Caller(table.russia))
    assert witnessed["may_answer"]
    assert witnessed["legions"] == witnessed["result"]["losses"] == {}


def test_a_date_is_booked_within_sixty_days_and_cancelled():
    france, path, body = scenes.book()
    assert "60 days" in refusal(france.send(path, {"date": scenes.in_days(61)}))
    assert failure(france.send(path, {"date": "2030-01-07T12:00:00"})) == (400, "bad_request")
    [battle] = france.send(path, body).json()
    assert (battle["stage"], battle["booked"]["venue"]) == ("booked", "The crypt")
    answer = {"date": battle["booked"]["date"], "agree": False}
    assert france.send(path.replace("book", "date"), answer).json()[0]["booked"] is None


def test_an_appeal_is_granted_by_the_opponents_vote():
    austria, path, body = scenes.vote_on_appeal()
    table = austria.table
    france, glory = Caller(table.france), table.world.states["france"].glory
    events = france.read("/reports/2")["events"]
    assert [each["battle"] for each in events if each["event"] == "battle_fought"] == [table.key]
    lodged = scenes.DEED | {"battle": table.key}
    assert "was present" in refusal(Caller(table.russia).send("/appeals", lodged))
    assert "less than or equal to 5" in refusal(france.send("/appeals", lodged | {"glory": 6}))
    assert "Only the others" in refusal(france.send(path, body))
    assert failure(austria.send(f"/appeals/{10**30}/vote", body)) == (404, "not_found")
    assert austria.send(path, body).json() == []
    assert table.world.states["france"].glory == glory + 3


def test_a_majority_extends_the_turn():
    austria, path, body = scenes.vote()
    due, [motion] = austria.table.turn.due, austria.read("/motions")
    assert (motion["ayes"], motion["needed"]) == (["france"], 2)
    assert "a month" in refusal(
        austria.post("/motions", kind="extend", extension="9 weeks", reason="Flu")
    )
    assert "carried" in austria.send(path, body).json()["outcome"]
    assert austria.table.turn.due == due + timedelta(days=3)
    assert failure(austria.send(path, body)) == (409, "stale")


def test_only_an_absent_seat_can_be_dropped_and_the_voters_see_the_cost(clock):
    france, path, _ = scenes.move()
    drop = {"kind": "drop", "reason": "Gone", "command": "austria"}
    assert "not absent" in refusal(france.post(path, **drop))
    assert "Name the absent" in refusal(france.post(path, **drop | {"command": "spain"}))
    for _ in range(2):
        run_out(clock, france.table, "france", "russia")
    [motion] = france.post(path, **drop).json()["motions"]
    assert motion["costs"] == {"france": 90, "russia": 50}


def test_a_state_resigns_once():
    france, path, body = scenes.resign()
    assert france.send(path, body).json()["slots"] == 0
    assert france.table.world.states["france"].resigned
    assert "in play" in refusal(france.send(path, body))
