"""Something real behind every address, and the people who would open it."""

from collections.abc import Iterator
from typing import NamedTuple
from unittest.mock import patch

from django.conf import settings
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign_site.arena.games import CONTESTS
from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Turn
from campaign_site.players.models import Player
from rules.briefings import SHIPPED
from tests.site.access import stage
from tests.site.access.walking import addresses, routes
from tests.site.arena import games as arena
from tests.site.battles import Field
from tests.site.campaigns import Table, make_player
from tests.site.played import play, seeded
from tests.site.press import talking as press

ACCOUNTS = ("owner", "umpire", "rival", "seated", "operator")
WATCHING = f"watching={press.WATCHING}"


class Call(NamedTuple):
    scene: str
    route: str
    address: str
    who: str
    cookie: str


def signed_in(player: Player) -> str:
    (client := Client()).force_login(player)
    name = settings.SESSION_COOKIE_NAME
    return f"{name}={client.cookies[name].value}"


def staged() -> Iterator[Call]:
    """Every route on the access tests' stage, and then its campaigns in the other theme."""
    # Its hostile names would be taken for raw ids. Long ones try the layout instead.
    with patch.multiple(stage, HOSTILE=" of Hohenzollern-Sigmaringen", MARK="Foot"):
        company = stage.Stage()
    for theme in ("classic", "infernal"):
        Campaign.objects.update(theme=theme)
        for route, address, table in addresses(company):
            if theme == "classic" or table.campaign.slug in address:
                # Afresh each time, since some pages sign their reader out.
                cookies = {who: signed_in(company.people[who]) for who in ACCOUNTS}
                for who, cookie in (cookies | {"spectator": WATCHING, "stranger": ""}).items():
                    yield Call(theme, route, address, who, cookie)


def _campaign(table, scene: str) -> Iterator[Call]:
    cookies = {
        "player": signed_in(next(iter(table.people.values())).player),
        "umpire": signed_in(table.umpire.player),
        "spectator": WATCHING,
    }
    for route, parameters in routes():
        if parameters == ("slug",):
            for who, cookie in cookies.items():
                yield Call(scene, route, table.url(route), who, cookie)


def played() -> Iterator[Call]:
    """Two shipped briefings as bots play them: at the start, in the thick of it and at the end."""
    for name, states in (("europe-1805", 6), ("infernal", 4)):
        table = press.arrange(seeded(SHIPPED[name].build(states, "audit")), watching=press.WATCHING)
        yield from _campaign(table, f"{name} begun")
        for _ in range(2):
            play(table, 5)
            yield from _campaign(table, f"{name} in turn {table.turn.number}")
        table.play_out()
        yield from _campaign(table, f"{name} over")


def troubled() -> Iterator[Call]:
    """The pages that open only when something is amiss."""

    def call(person, route, **query):
        address = reverse(route, args=[person.table.campaign.slug], query=query)
        return Call("troubled", route, address, "one concerned", signed_in(person.player))

    table = Table(founder_plays="france")
    for _ in range(2):
        table.france.march("guard", "metz" if table.turn.number == 1 else "paris")
        table.close()
    for route in ("cover:pause", "cover:reassign", "cover:drop", "cover:clock"):
        yield call(table.france, route, seat=table.seat("austria").pk)
    table.turn.change(paused=timezone.now(), due=None)
    yield call(table.france, "cover:resume")
    table.turn.change(failures=Turn.MOST_FAILURES)
    yield call(table.france, "health:set_aside")

    field = Field()
    field.send(field.france)
    field.confirm(field.austria)
    yield call(field.umpire, "umpire:report", report=field.turn.head.number)
    field.campaign.umpires.add(deputy := make_player("Deputy"))
    yield call(field.umpire, "umpire:dismiss", umpire=deputy.pk)

    deputy.set_password("a-long-march-to-vienna")
    deputy.save()
    route = "account_change_password"
    yield Call("troubled", route, reverse(route), "deputy", signed_in(deputy))
    route = "admission:welcome"
    yield Call("troubled", route, reverse(route, args=["spent"]), "stranger", "")


def contests() -> Iterator[Call]:
    friend = arena.Friend("Ann")
    cookie = signed_in(friend.player)
    for kind in CONTESTS:
        yield Call(kind, "arena:new", reverse("arena:new", args=[kind]), "player", cookie)
        yield Call(kind, "arena:game", friend.open(kind).get_absolute_url(), "player", cookie)


def calls() -> Iterator[Call]:
    """Each is to be made before the next is asked for, since the scenes move on."""
    yield from staged()
    yield from played()
    yield from troubled()
    yield from contests()
