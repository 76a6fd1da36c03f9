"""A request to every route, on the stage and again at each campaign of a real size."""

import json
from fnmatch import fnmatchcase
from typing import NamedTuple

from django.urls import resolve, reverse

from campaign_site.orders.sheets import read_sheets
from campaign_site.press.parties import PUBLIC, party_of_state
from rules.codec import encode
from rules.field.routes import best_routes
from tests.site.access.test_walk import sound_body
from tests.site.access.walking import addresses, reader_of
from tests.site.crowds import with_a_rival

# The stage's own parameters stand, and a route that has any of them is timed there alone.
STAGED = {"key", "token", "petition", "rival", "praetor", "upload", "digest"}


class Call(NamedTuple):
    route: str
    # Where it is timed.
    place: str
    who: str
    method: str
    address: str
    # The body and its type, as `RequestFactory.post` takes them.
    body: tuple = ()


def _body(stage, name, table, more=()):
    body, *kind = sound_body(stage, name, table)
    if kind:
        return body | {key: value for key, value in dict(more).items() if key in body}, *kind
    ruling = {"token": "wide", "head": table.turn.head.number, "reason": "For the record"}
    return (body | ruling | FIELDS.get(name, {}) | dict(more),)


FIELDS = {
    "lobby:new": {"name": "New", "briefing": "europe-1805"},
    "editor:begin": {"shipped": "hexes", "states": 8},
    "play:give": {"order": '{"order": "march", "legion": "guard", "path": ["metz"]}'},
    "play:clear": {"slot": 1},
    "play:swap": {"slot": 1},
    "court:clear": {"slot": 1},
    "play:ready": {"ready": 1},
    "press:mute": {"mute": "state-austria"},
    "court:give": {"order": '{"order": "demand_tribute"}'},
    "lobby:invite": {"addresses": "friend@example.org"},
    "lobby:member": {"member": "Member"},
    "tokens": {"name": "Program"},
    "account_request_login_code": {"email": "owner@example.org"},
    "account_reset_password": {"email": "owner@example.org"},
    "standing:farewell": {"word": "delete"},
    "editor:overview": {"name": "Renamed"},
    "umpire:legion": {"men": 4_000},
    "tabletop:dispute": {"objection": "We lost fewer."},
    "umpire:award": {"state": "france", "glory": 1},
    "umpire:score": {"state": "france", "board": "glory", "points": 1},
    "umpire:treaty": {"state": "france", "other": "prussia", "standing": "war"},
    "umpire:owner": {"canton": "metz", "owner": "austria"},
    "umpire:extend": {"amount": 1, "unit": "days"},
    "umpire:replace": {"by": "link", "bot": "plain"},
}


def staged(stage):
    for name, address, table in addresses(stage):
        if who := reader_of(name):
            yield Call(name, "stage", who, "get", address)
        if (who := reader_of(name, "post")) and not name.startswith("admin:"):
            yield Call(name, "stage", who, "post", address, _body(stage, name, table))


def every_call(site):
    on_stage = list(staged(site.stage))
    yield from on_stage
    yield from _at_campaign(site.stage, on_stage, "long", site.long)
    pages = [call for call in on_stage if call.method == "get"]
    for place in ("europe", "hexes"):
        yield from _at_campaign(site.stage, pages, place, getattr(site, place))
    yield from _at_the_end(site)
    yield from _in_the_editor(site, on_stage)
    yield Call("standing:leaderboard", "last page", "owner", "get", _last("standing:leaderboard"))


def _last(name, *args):
    return reverse(name, args=args, query={"page": 10**6})


def _at_campaign(stage, on_stage, place, table):
    sitting = table.sitting
    seat, rival = with_a_rival(table, stage.owner)
    world = sitting.world
    legion = max(world.legions_of(seat.command), key=lambda each: len(best_routes(world, each)))
    order = next(filter(None, read_sheets(sitting)[seat.pk].orders))
    *_, far = world.board.strongholds
    queries = {
        "play:canton": [{"id": legion.canton}],
        "play:choose": [{}, {"legion": legion.id}],
        "play:forecast_marches": [{"legion": legion.id}],
        "play:far": [{"legion": legion.id, "to": far}],
        "play:boards": [{}, {"page": 10**6}],
        "api:options": [{}, {"legion": legion.id}],
        "court:aim": [{"spell": stage.spell}],
        "court:*": [{"rival": rival.state.key}],
        "umpire:legion": [{"legion": legion.id}],
        "umpire:*": [{"seat": rival.pk}],
        "*": [{}],
    }
    given = {"slug": table.campaign.slug, "number": table.turn.number - 1}
    fields = {"state": seat.state.key, "other": rival.state.key, "legion": legion.id, "goal": far}
    for call in on_stage:
        kwargs = resolve(call.address.partition("?")[0]).kwargs
        if "slug" not in kwargs or STAGED & kwargs.keys() or call.route.startswith("chronicle:"):
            continue
        kwargs = {key: given.get(key, value) for key, value in kwargs.items() if key != "kind"}
        body = ()
        if call.method == "post":
            said = encode(order).decode()
            said = json.loads(said) if call.route.startswith("api:") else said
            body = _body(stage, call.route, table, fields | {"order": said})
        channels = [PUBLIC, party_of_state(rival.state.key)] if "channel" in kwargs else []
        for more in [{"channel": each} for each in channels] or [{}]:
            for query in next(q for key, q in queries.items() if fnmatchcase(call.route, key)):
                address = reverse(call.route, kwargs=kwargs | more, query=query)
                where = " ".join([place, *(key for key in query if key in ("legion", "page"))])
                where += " public" * (more.get("channel") == PUBLIC)
                yield call._replace(place=where, address=address, body=body)


def _at_the_end(site):
    slug = site.ended.campaign.slug
    for part in ([], ["file"], ["record"]):
        for name, key in (("chronicle:read", slug), ("chronicle:shared", site.share.token)):
            address = reverse(name, args=[key, *part])
            yield Call(name, " ".join(["ended", *part]), "owner", "get", address)
    for name in ("play:game", "play:report", "play:boards", "gazette:issue"):
        yield Call(name, "ended", "owner", "get", reverse(name, args=[slug]))


def _in_the_editor(site, on_stage):
    briefing = site.desk.briefing
    queries = {
        "editor:state": {"id": briefing.states[0].id},
        "editor:legion": {"id": briefing.legions[0].id},
    }
    for call in on_stage:
        kwargs = resolve(call.address.partition("?")[0]).kwargs
        if call.route.startswith("editor:") and kwargs.keys() == {"pk"}:
            address = reverse(call.route, args=[site.desk.pk], query=queries.get(call.route))
            yield call._replace(place="hexes", address=address)
