"""Campaigns for the site's tests, played through the same pages as people use."""

import json
import re
from contextlib import contextmanager
from datetime import timedelta
from html import unescape

import msgspec
import time_machine
from django.db import transaction
from django.test import Client
from django.urls import reverse

from campaign_site.journal import keeping
from campaign_site.journal.sitting import Sitting, locked
from campaign_site.lobby import founding
from campaign_site.players.models import Player
from campaign_site.turns import clock, tasks
from campaign_site.turns.tasks import sweep
from rules.codec import encode
from rules.world.briefing import Briefing
from tests.drills.processes import wait_for

ROAD = ["paris", "metz", "baden", "ulm", "linz", "vienna", "brno", "krakow", "lviv", "kiev"]
OWNERS = ["france"] * 3 + ["austria"] * 4 + ["russia"] * 3
CAPITALS = ["paris", "vienna", "kiev"]


def road_briefing(**changes):
    """Three states along one road. France, at war with Austria, can see as far as Linz."""
    settings = {"luck": False} | changes.pop("settings", {})
    briefing = {
        "name": "The road to Kiev",
        "settings": settings,
        "states": [
            {"id": state, "name": state.title(), "political": 100}
            for state in ("france", "austria", "russia")
        ],
        "cantons": [
            {
                "id": canton,
                "name": canton.title(),
                "neighbours": ROAD[place + 1 : place + 2],
                "owner": owner,
                "stronghold": {"value": 2} if canton in CAPITALS else None,
            }
            for place, (canton, owner) in enumerate(zip(ROAD, OWNERS, strict=True))
        ],
        "legions": [
            legion("guard", "france", "baden", 20_000, melee=8),
            legion("hussars", "austria", "ulm", 9_000, melee=4, ranged=1),
            legion("grenadiers", "austria", "brno", 15_000, melee=6),
            legion("cossacks", "russia", "kiev", 12_000, infernal=5),
        ],
        "wars": [["france", "austria"]],
    }
    return msgspec.convert(briefing | changes, Briefing)


def legion(key, state, canton, men, **values):
    return {"id": key, "name": key.title(), "state": state, "canton": canton, "men": men, **values}


def make_player(name):
    email = f"{name.lower()}{Player.objects.count()}@example.org"
    return Player.without_password(name=name, email=email)


class Person:
    """Someone signed in, at one campaign."""

    def __init__(self, table, player):
        self.table, self.player = table, player
        self.client = Client()
        self.client.force_login(player)

    def get(self, name, *args, headers=None, **query):
        return self.client.get(self.table.url(name, *args), query, headers=headers)

    def read(self, name, *args, **query):
        response = self.get(name, *args, **query)
        assert response.status_code == 200
        return response.text

    def menus(self, **query):
        """The list of orders, and then each of its closed menus as opening it fetches it."""
        chooser = self.get("play:choose", **query)
        closed = re.findall(r'<p hx-get="([^"]*menu=[^"]*)"', chooser.text)
        headers = {"HX-Request": "true"}
        return [chooser, *(self.client.get(unescape(url), headers=headers) for url in closed)]

    def post(self, name, /, *args, htmx=False, query=None, **data):
        data.setdefault("turn", self.table.turn.pk)
        headers = {"HX-Request": "true"} if htmx else None
        return self.client.post(
            self.table.url(name, *args), data, headers=headers, query_params=query
        )

    def order(self, kind, slot="", **fields):
        return self.post("play:give", order=json.dumps({"order": kind, **fields}), slot=slot)

    def march(self, legion, *path):
        return self.order("march", legion=legion, path=path)

    def ready(self, ready=True):
        return self.post("play:ready", ready="1" if ready else "")


class Table:
    """A running campaign. `table.france` is France's player, and `table.umpire` its founder."""

    def __init__(self, briefing=None, humans=None, *, founder_plays=None, start=True, **options):
        self.umpire = Person(self, make_player("Umpire"))
        options = {"name": "Test campaign", "turn_length": timedelta(days=2)} | options
        self.campaign = founding.found(briefing or road_briefing(), self.umpire.player, **options)
        self.people = {}
        with locked(self.campaign.slug) as sitting:
            for seat in sitting.seats:
                key = seat.command.id
                if humans is None or key in humans:
                    founder = key == founder_plays
                    person = (
                        self.umpire if founder else Person(self, make_player(f"Player{seat.pk}"))
                    )
                    founding.assign(sitting, seat.pk, person.player)
                    self.people[key] = person
            if start:
                founding.start(sitting)

    def __getattr__(self, state):
        if state in self.__dict__.get("people", ()):
            return self.people[state]
        raise AttributeError(state)

    def url(self, name, *args):
        return reverse(name, args=[self.campaign.slug, *args])

    @property
    def sitting(self):
        return Sitting.of(self.campaign.slug)

    @property
    def turn(self):
        return self.sitting.turn

    @property
    def world(self):
        return self.sitting.world

    def seat(self, command):
        return next(seat for seat in self.sitting.seats if seat.command.id == command)

    def stranger(self):
        return Person(self, make_player("Stranger"))

    def close(self):
        with locked(self.campaign.slug) as sitting:
            clock.close_now(sitting)
        sweep()
        # In a browser test the live site's own clock may have taken the closing in hand.
        wait_for(lambda: sitting.turn.pk not in tasks._in_hand)

    def play_out(self):
        """Makes the open turn the last, and closes it."""

        def shorten(world):
            world.settings = msgspec.structs.replace(
                world.settings, last_turn=world.turn, overtime=0
            )

        self.rewrite(shorten)
        self.close()

    def rewrite(self, change):
        """Changes the latest snapshot in place, as no player could."""
        sitting = self.sitting
        change(sitting.world)
        sitting.turn.head.snapshot = encode(sitting.world)
        sitting.turn.head.save(update_fields=["snapshot"])
        keeping._shelf.cache_clear()

    @contextmanager
    def supposing(self):
        """With the clock stopped, and rolled back afterwards, so that two runs can be compared."""
        # Their steps get the same ids and times, so one would be shown the other's kept pages.
        keeping._shelf.cache_clear()
        with transaction.atomic(), time_machine.travel(self.turn.opened, tick=False) as traveller:
            yield traveller
            transaction.set_rollback(True)
