"""Positions with a court."""

from msgspec.structs import replace

from rules.court.items import VAULT, put
from rules.court.powers import ChooseAvatar
from rules.world.catalogue.entries import POWERS
from rules.world.catalogue.loading import catalogue_of
from rules.world.catalogue.purse import Purse
from rules.world.pieces import Item
from rules.world.play import witnessed
from rules.world.theme import themes
from tests.rules.positions import close_turn, closing, position, take_step

CATALOGUE = catalogue_of("infernal")
WORDS = themes()["infernal"].words
RICH = Purse(30, 30, 30, 30)
MIGHTY = dict.fromkeys(POWERS, 6)


def court(*pieces, **options):
    """Turn 2, with France as Regent. Each state has 20 Glory, much tribute, no powers or cards."""
    world = position(*pieces, court=True, **options)
    world = close_turn(world, replies={state: [ChooseAvatar()] for state in world.states})
    world.regent = "france"
    for state in world.states.values():
        world.states[state.id] = replace(state, glory=20)
        world.court.amend(state.id, treasury=RICH, vault=())
    return world


def give(world, state, kind, entry, holder=VAULT):
    put(world, Item(kind, entry, state), holder)


def played(world, seed="seed", **orders):
    """The next world, and a function from a state and a kind to the events it witnessed."""
    after, dispatches = take_step(world, closing(world, **orders), seed)
    return after, lambda state, kind: [e for e in witnessed(dispatches, state) if type(e) is kind]


def glory(world, *states):
    return [world.states[state].glory for state in states]


def funds(world, state):
    return world.household(state).treasury.total
