"""Each of the Arena's games, from its gathering to a rematch."""

from django.urls import reverse
from django.utils import timezone

from campaign_site.arena.games import CONTESTS
from campaign_site.arena.models import Game
from tests.benchmarks.wide import mail
from tests.benchmarks.wide.calls import get, post
from tests.benchmarks.wide.forms import fields_on
from tests.site.access.walking import ask
from tests.site.arena.games import latest

# What the page's form leaves for the player to say.
MOVES = {"standoff": {"move": "gain"}, "duel": {"move1": "parry"}}


def _first_move(site, code):
    page = ask(site.stage, "owner", "get", reverse("arena:game", args=[code]))
    return fields_on(page, reverse("arena:move", args=[code]))


def against_bots(site):
    yield post("arena:home").as_page()
    for kind in CONTESTS:
        yield get("arena:new", kind).but(kind)
        yield post("arena:new", kind, company="bots").but(kind).then()
        code = latest().code
        yield get("arena:game", code).but(kind)
        move = _first_move(site, code) | MOVES.get(kind, {})
        yield post("arena:move", code, **move).but(kind).by_htmx().then()
        yield get("arena:game", code).but(f"{kind} played")


def among_friends(site):
    seats = CONTESTS["standoff"].setup_form().fields["seats"].max_value
    yield post("arena:new", "standoff", company="leisure", seats=seats).but("friends").then()
    code = latest().code
    yield post("arena:join", code, who="rival").then()
    yield post("arena:begin", code).then()
    yield post("arena:move", code, round=1, move="gain").but("sealed").then()
    yield mail.latest("arena")
    Game.objects.filter(code=code).update(since=timezone.now() - 2 * latest().patience)
    yield post("arena:go_on", code, round=1).then()
    yield post("arena:come_back", code, who="rival")
    yield post("arena:leave", code).but("bots play it out").then()
    yield from (get(page, code).but("over") for page in ("arena:game", "arena:pulse"))
    yield post("arena:rematch", code)


SCENES = [against_bots, among_friends]
