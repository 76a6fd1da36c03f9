"""The road to Kiev, with a court."""

import html
import json
import re

from msgspec.structs import replace

from rules.court.items import VAULT, put
from rules.world.catalogue.purse import Purse
from rules.world.pieces import Item
from tests.site.campaigns import Table, road_briefing

ROOMS = ["hall", "powers", "bazaar", "rituals", "hand", "vault", "cards", "quarrels"]


def young_court(**settings):
    return Table(road_briefing(settings={"court": True, "slots": 3} | settings))


def court_table(**settings):
    """Turn 2. Each state has 20 Glory, nine of each resource, and no powers, perks or cards."""
    table = young_court(**settings)
    table.close()

    def level(world):
        for state in world.states.values():
            world.states[state.id] = replace(state, glory=20)
            world.court.amend(state.id, treasury=Purse(9, 9, 9, 9), powers={}, perks=(), vault=())

    table.rewrite(level)
    return table


def amend(table, state, **changes):
    table.rewrite(lambda world: world.court.amend(state, **changes))


def hand(table, state, kind, entry, holder=VAULT):
    table.rewrite(lambda world: put(world, Item(kind, entry, state), holder))


def give(person, kind, **fields):
    return person.post("court:give", order=json.dumps({"order": kind, **fields}))


def answer(person, kind, **fields):
    return person.post("court:reply", reply=json.dumps({"reply": kind, **fields}))


def plain(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def words(person, name, *args, **query):
    """A page as it is read."""
    return plain(person.read(name, *args, **query))
