"""Tokens, who may call what, and what stays hidden."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.db import transaction
from django.test import Client
from django.utils import timezone

from campaign_site.api.models import Token
from campaign_site.journal.sitting import locked
from campaign_site.umpire.seating import hand_over
from tests.site.api.callers import CALLS, Caller, failure
from tests.site.campaigns import Person, Table
from tests.site.hiding import HIDDEN, change_legion

# Random keys, and row ids, which PostgreSQL does not reuse after a rollback.
NOISE = re.compile(r'"turn_id":\d+|"key":"\w+"')


def test_a_token_is_shown_once_kept_hashed_and_revoked_only_by_its_owner(table):
    client = table.france.client
    secret = re.search(r"regency_[\w-]+", client.post("/accounts/tokens/", {"name": "Ney"}).text)[0]
    program = Client(headers={"Authorization": f"Bearer {secret}"})
    assert secret not in client.get("/accounts/tokens/").text
    assert secret not in str([*Token.objects.values(), dict(client.session)])
    revoke = f"/accounts/tokens/{Token.objects.get().pk}/revoke/"
    table.austria.client.post(revoke)
    assert [each["command"] for each in program.get("/api/campaigns").json()] == ["france"]
    client.post(revoke)
    assert failure(program.get("/api/campaigns")) == (401, "unauthorised")


def test_a_player_has_ten_tokens_at_most(table):
    made = [table.france.client.post("/accounts/tokens/", {"name": "Ney"}) for _ in range(11)]
    assert [response.status_code for response in made] == [200] * 10 + [422]


def test_no_route_takes_a_cookie_or_a_dead_token(france, table):
    revoked, barred, cookie, wrong = (Caller(p) for p in (table.france, table.russia) * 2)
    Token.find(revoked.secret).delete()
    table.russia.player.is_active = False
    table.russia.player.save()
    cookie.client = table.france.client
    wrong.client = Client(headers={"Authorization": f"Basic {france.secret}"})
    for caller in (revoked, barred, cookie, wrong):
        for response in (caller.client.get("/api/campaigns"), *map(caller.call, CALLS)):
            assert failure(response) == (401, "unauthorised")
            assert response["WWW-Authenticate"] == "Bearer"


def test_a_cookie_beside_a_token_counts_for_nothing(france, table):
    france.client.cookies = table.umpire.client.cookies
    assert france.read("/view")["state"] == "france"
    assert not france.get("/view").cookies


def test_to_anyone_with_no_part_in_it_a_campaign_is_not_there(france, table):
    with locked(table.campaign.slug) as sitting:
        hand_over(sitting, sitting.seats[0], None, "Gone", "plain")
    nowhere = france.client.get("/api/campaigns/0123456789").json()
    for caller in (france, Caller(table.stranger()), Caller(Person(table, Table().umpire.player))):
        for operation in CALLS:
            response = caller.call(operation)
            assert (response.status_code, response.json()) == (404, nowhere)
        assert table.campaign.slug not in caller.client.get("/api/campaigns").text


def test_a_rival_neither_reads_nor_changes_a_sheet(france, table):
    france.call("give")
    before, russia = france.read("/orders"), Caller(table.russia)
    assert russia.read("/orders", **{"as": table.seat("france").pk})["orders"] == []
    answers = {operation: russia.call(operation) for operation in CALLS}
    refused = {name for name, response in answers.items() if response.status_code != 200}
    assert refused == {"give", "send_far", "reply"}
    assert not any("Guard" in response.text for response in answers.values())
    assert france.read("/orders") == before


def test_a_token_is_turned_away_for_the_rest_of_a_minute_that_has_had_its_fill(france, monkeypatch):
    monkeypatch.setattr(Token, "CALLS_A_MINUTE", 3)
    with time_machine.travel(timezone.now().replace(second=45), tick=False) as clock:
        assert [france.get().status_code for _ in range(4)] == [200, 200, 200, 429]
        response = france.call("give")
        assert (failure(response), response["Retry-After"]) == ((429, "too_often"), "15")
        clock.shift(timedelta(seconds=15))
        assert france.read("/orders")["orders"] == []


def everything_sent_to(caller):
    responses = [caller.client.get("/api/campaigns"), *map(caller.call, CALLS)]
    responses += [caller.get(f"/messages/state-{state}") for state in ("austria", "russia")]
    for legion in ("guard", "cossacks", "grenadiers", "none"):
        responses += [
            caller.get("/options", legion=legion),
            caller.post("/orders", order={"order": "march", "legion": legion, "path": ["metz"]}),
            caller.post("/orders/far", legion=legion, goal="kiev"),
        ]
    return [(r.status_code, sorted(r.headers), NOISE.sub("", r.text)) for r in responses]


def two_turns(caller, meddle):
    table = caller.table
    with transaction.atomic(), time_machine.travel(table.turn.opened, tick=False):
        meddle(table)
        sent = everything_sent_to(caller)
        table.close()
        sent += everything_sent_to(caller)
        transaction.set_rollback(True)
    return sent


def whisper(table):
    assert Caller(table.russia).post("/messages/state-austria", text="Soon").status_code == 200


@pytest.mark.parametrize("fact", [*HIDDEN, "whisper"])
def test_a_hidden_fact_leaves_every_answer_identical(table, fact):
    france = Caller(table.france)
    assert two_turns(france, HIDDEN.get(fact, whisper)) == two_turns(france, lambda table: None)


def test_the_comparison_notices_a_fact_that_is_in_sight(table):
    france = Caller(table.france)
    plain = two_turns(france, lambda table: None)
    assert two_turns(france, change_legion("hussars", men=3_000)) != plain


def test_no_answer_names_a_player(france, table):
    Caller(table.russia).call("send")
    assert table.russia.player.name not in str(everything_sent_to(france))
