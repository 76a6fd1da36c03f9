"""Helpers that let a rule test read as a position."""

from itertools import pairwise

import msgspec

from rules import apply
from rules.dice import Dice
from rules.field.marching import March
from rules.politics.proposals import Accept
from rules.turn import Closing, OrderEnded
from rules.world.briefing import Briefing
from rules.world.memories import memorised, recall
from rules.world.opening import open_world
from rules.world.pieces import Command
from rules.world.play import witnessed

HIGHWAY = "paris-metz-ulm-passau-linz-vienna-brunn-krakow"
# Ulm with five neighbours, each of which touches only Ulm.
CROSSROADS = "metz-ulm-passau ulm-basel ulm-mainz ulm-trent"
STATES = "france austria russia prussia"
WAR = "france-austria"


def groups(text):
    return [group.split("-") for group in text.split()]


def _read(piece):
    name, *words = piece.split()
    pairs = (word.split("=") for word in words)
    return name, {key: int(value) if value.isdigit() else value for key, value in pairs}


def _legion(name, fields):
    who, canton = name.split("@")
    state, _, legion = who.rpartition(":")
    return {"id": legion, "state": state or None, "canton": canton, "men": 10_000, **fields}


def _canton(fields):
    canton = {key: fields.pop(key) for key in ("owner", "terrain") if key in fields}
    if "value" in fields:
        canton["stronghold"] = {"value": fields.pop("value"), "garrison": fields or None}
    return canton


def position(*pieces, roads=HIGHWAY, states=STATES, regent=None, reserves=True, **options):
    """The world of turn 1, with luck and supply off and 100 Political each.

    A piece is a legion, "france:guard@ulm melee=3" (10,000 men; neutral with no state), a canton,
    "ulm owner=france terrain=rough", or a stronghold, "ulm value=2" (any `men` and combat values
    are its garrison's). `roads` and the treaties (`wars`, `closed`, `alliances`, `never_allied`)
    are chains such as "a-b-c d-e". An option named after a state holds fields of that state, and
    any other is a setting. With `reserves` each state has a legion on an island, so is never out.
    """
    cantons = {name: {"id": name, "neighbours": []} for road in groups(roads) for name in road}
    for road in groups(roads):
        for one, other in pairwise(road):
            cantons[one]["neighbours"].append(other)
    legions = []
    for name, fields in map(_read, pieces):
        if "@" in name:
            legions.append(_legion(name, fields))
        else:
            cantons[name] |= _canton(fields)
    for state in states.split() if reserves else ():
        cantons[f"{state}_isle"] = {"id": f"{state}_isle", "owner": state}
        legions.append(_legion(f"{state}:{state}_reserve@{state}_isle", {}))
    treaties = ("wars", "closed", "alliances", "never_allied")
    briefing = {part: groups(options.pop(part, "")) for part in treaties}
    briefing["states"] = [{"id": s, "political": 100} | options.pop(s, {}) for s in states.split()]
    briefing["settings"] = {"luck": False, "supply": False} | options
    briefing |= {"cantons": list(cantons.values()), "legions": legions}
    world = open_world(msgspec.convert(briefing, Briefing))
    world.regent = regent or world.regent
    return world


def march(legion, path, forced=False):
    return March(legion, tuple(path.split()), forced)


def accept(kind, sender, by):
    return {state: [Accept(kind, sender)] for state in by.split()}


def closing(world, replies=None, held=(), **orders):
    """`guard="ulm linz"` marches in the next slot; `france=` is an order or a list by slot."""
    sheets = {}
    for name, given in orders.items():
        if isinstance(given, str):
            legion = world.legions[name]
            name, given = Command(legion.state, legion.command).id, march(name, given)
        sheets.setdefault(name, []).extend(given if isinstance(given, list) else [given])
    return Closing(sheets, replies or {}, held)


def take_step(world, step, seed="seed"):
    return apply(world, step, Dice(seed, world.turn))


def after(world, *steps):
    for step in steps:
        world, _ = take_step(world, step)
    return world


def close_turn(world, **orders):
    return after(world, closing(world, **orders))


def wait(world, turns):
    return after(world, *[Closing()] * turns)


def news(world, state, kind=object, **orders):
    """The events of one kind that a state (None: everyone) would witness at this closing."""
    _, dispatches = take_step(world, closing(world, **orders))
    return [event for event in witnessed(dispatches, state) if isinstance(event, kind)]


def failures(world, **orders):
    """The cause of each order that would fail at this closing."""
    _, dispatches = take_step(world, closing(world, **orders))
    return [e.failure.cause for _, e in dispatches if isinstance(e, OrderEnded) and e.failure]


def where(world, legion):
    return world.legions[legion].canton if legion in world.legions else None


def men(world, *legions):
    return [world.legions[x].men if x in world.legions else 0 for x in legions]


def board(world, name):
    """One board's points, in seat order."""
    return [state.points(name) for state in world.states.values()]


def remind(world, state, **sightings):
    """Adds to what a state remembers, by canton."""
    world.sightings[state] = memorised(recall(world.sightings[state]) | sightings)
