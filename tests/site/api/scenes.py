"""For each route that needs something under way: a campaign, and a sound call in it."""

from datetime import timedelta

import msgspec
from django.utils import timezone

from campaign_site.contests.deploying import FIRST_FORMATION
from campaign_site.contests.fields import drawn_up
from rules.contests.zones import campaign_army
from tests.site.api.callers import Caller
from tests.site.battles import Field
from tests.site.campaigns import Table
from tests.site.encounters.scenes import collision, contested

BRIGADES = msgspec.to_builtins(list(drawn_up(campaign_army(0, 1), FIRST_FORMATION).values()))
WIN = {"winner": "attacker", "losses": {"guard": 1_200, "hussars": 3_400}}
DEED = {"turn": 2, "state": "france", "glory": 3, "deed": "Held the bridge"}


def in_days(days):
    return (timezone.now() + timedelta(days=days)).replace(microsecond=0).isoformat()


def at_ulm(caller):
    return next(each for each in caller.read("/battles") if each["canton"] == "ulm")


def sealed(caller, **fields):
    return {"seal": at_ulm(caller)["seal"]} | fields


def deploy():
    table = collision()
    body = {"turn_id": table.turn.pk, "brigades": BRIGADES}
    return Caller(table.france), f"/zones/{table.battle[-1]}", body


def choose():
    table = contested()
    body = {"turn_id": table.turn.pk, "round": 1, "choice": {"choice": "gain"}}
    return Caller(table.france), f"/standoffs/{table.twist}", body


def result(**options):
    france = Caller((table := Field(**options)).france)
    return france, f"/battles/{table.key}/result", sealed(france, **WIN)


def confirm(**options):
    table = played(result(**options))
    austria = Caller(table.austria)
    return austria, f"/battles/{table.key}/confirm", sealed(austria)


def dispute():
    austria, path, body = confirm()
    return austria, path.replace("confirm", "dispute"), body | {"objection": "We lost fewer."}


def book():
    table = Field()
    body = {"date": in_days(7), "venue": "The crypt"}
    return Caller(table.france), f"/battles/{table.key}/book", body


def answer_date():
    table = played(booking := book())
    body = {"date": booking[2]["date"], "agree": False}
    return Caller(table.austria), f"/battles/{table.key}/date", body


def appeal():
    table = played(confirm(founder_plays="russia"))
    return Caller(table.france), "/appeals", DEED | {"battle": table.key}


def vote_on_appeal():
    austria = Caller(played(appeal()).austria)
    return austria, f"/appeals/{austria.read('/appeals')[0]['id']}/vote", {"aye": True}


def count():
    austria, path, _ = vote_on_appeal()
    for _ in range(2):
        austria.table.france.ready()
        austria.table.close()
    return Caller(austria.table.france), path.replace("vote", "count"), None


def move():
    table = Table(founder_plays="russia")
    body = {"turn_id": table.turn.pk, "kind": "extend", "extension": "3 days", "reason": "Flu"}
    return Caller(table.france), "/motions", body


def vote():
    austria = Caller(played(move()).austria)
    return austria, f"/motions/{austria.read('/motions')[0]['id']}/vote", {"aye": True}


def resign():
    table = Table()
    return Caller(table.france), "/resign", {"turn_id": table.turn.pk}


def played(scene):
    caller, path, body = scene
    response = caller.send(path, body)
    assert response.status_code == 200, response.text
    return caller.table


_SCENES = (deploy, choose, result, confirm, dispute, book, answer_date)
SCENES = {f.__name__: f for f in (*_SCENES, appeal, vote_on_appeal, count, move, vote, resign)}
