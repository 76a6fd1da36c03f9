"""The order sheet, by its pages and by the API; and the campaign's end."""

import json

from campaign_site.chronicle.models import Share
from campaign_site.orders.sheets import read_sheets
from rules.codec import encode
from rules.field.marching import March
from rules.field.routes import best_routes
from rules.politics.peace import peace_terms
from rules.politics.proposals import Refuse
from tests.benchmarks.wide.calls import get
from tests.benchmarks.wide.places import Place


def sheet(site):
    for at in (Place(site, "long"), Place(site, "hexes")):
        route = best_routes(at.world, at.legion)[at.near]
        order = encode(March(at.legion.id, route.path, route.forced)).decode()
        for call in (
            at.post("play:give", order=order, slot=1),
            at.post("play:swap", slot=1),
            at.post("play:ready", ready=1),
            at.post("play:clear", slot=1),
        ):
            yield call
            yield call.by_htmx()
        yield at.say("give", order=json.loads(order), slot=1)
        yield at.say("swap", slots=[1, 2])
        yield at.say("ready", ready=True)
        yield at.say("clear", slot=1)
        yield at.post("play:resign")
        yield at.say("resign")
        read_sheets(at.table.sitting)[at.seat.pk].write({1: None})
        goal = _furthest_open(at)
        yield at.post("play:far", query={"legion": at.legion.id, "to": goal})
        yield at.say("send_far", legion=at.legion.id, goal=goal)


def _furthest_open(at):
    """Of the cantons that the legion could walk to with nobody in its way."""
    world, ours = at.world, at.seat.state.key

    def is_open(key):
        owner = world.owners.get(key)
        is_barred = owner and owner != ours and world.treaties.relation(ours, owner) == "closed"
        canton = world.board[key]
        return not (is_barred or canton.terrain == "impassable" or canton.value or world.at(key))

    reached = {at.legion.canton: None}
    for here in (queue := list(reached)):
        fresh = [x for x in world.board[here].neighbours if x not in reached and is_open(x)]
        reached |= dict.fromkeys(fresh)
        queue += fresh
    return queue[-1]


def proposal(site):
    at = Place(site, "long")
    at.agree("war")
    offer = peace_terms(at.world, at.rival.state.key, at.seat.state.key)
    at.table.rewrite(lambda world: world.proposals.append(offer))
    reply = encode(Refuse("peace", at.rival.state.key)).decode()
    yield at.get("play:diplomacy").but("proposal")
    yield at.post("play:reply", reply=reply)
    yield at.say("reply", reply=json.loads(reply))


def ending(site):
    at = Place(site, "ended")
    for part in ("file", "record"):
        yield at.get("chronicle:read", part).but(part)
    for part in ([], ["file"], ["record"]):
        yield get("chronicle:shared", site.share.token, *part).but(" ".join(["ended", *part]))
    Share.objects.filter(pk=site.share.pk).delete()
    yield at.post("chronicle:share")


SCENES = [sheet, proposal, ending]
