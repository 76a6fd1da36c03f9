"""What must hold at every step of any campaign with a court."""

from collections import Counter
from random import Random

from msgspec.structs import replace

from rules import apply, view
from rules.briefings.infernal import infernal_briefing
from rules.codec import decode_dispatches, decode_step, decode_world, encode, view_as_builtins
from rules.court.decoys import all_decoys, image
from rules.court.items import ItemGained
from rules.court.orders import CourtOrder
from rules.court.treasury import TributeGained, TributeSpent
from rules.dice import Dice
from rules.field.ground import ItemLost
from rules.kinds import ORDERS
from rules.rehearsal import refusal, rehearse
from rules.replies import questions
from rules.selfplay import series, tally
from rules.world.catalogue.purse import Purse
from rules.world.households import Goal, Household, Nomination
from rules.world.pieces import Command, Item
from rules.world.play import witnessed
from tests.rules.court.campaigns import moments
from tests.rules.court.courts import MIGHTY
from tests.rules.random_worlds import random_order


def items(world):
    troops = [*world.legions.values(), *world.garrisons.values()]
    held = [item for each in troops for item in each.attachments]
    held += [item for household in world.court.households.values() for item in household.vault]
    return Counter((item.owner, item.entry) for item in held)


def test_no_resource_or_item_appears_or_vanishes_without_an_event():
    for _, (before, _, after, dispatches) in moments():
        owned = items(before)
        for state in before.states:
            treasury = before.household(state).treasury
            for event in witnessed(dispatches, state):
                match event:
                    case TributeGained():
                        treasury += event.amount
                    case TributeSpent():
                        treasury -= event.amount
                    case ItemGained() | ItemLost():
                        owned[state, event.item.entry] += 1 if type(event) is ItemGained else -1
            assert treasury == after.household(state).treasury
            assert treasury.covers(Purse())
        assert owned == items(after)


def test_a_stored_step_replays_byte_for_byte():
    for briefing, (before, step, after, dispatches) in moments()[::3]:
        snapshot = encode(before)
        assert b"flavour" not in snapshot
        stored = decode_world(snapshot, before.board, lambda b=briefing: b)
        assert decode_dispatches(encode(dispatches)) == dispatches
        assert decode_world(encode(after), after.board) == after
        first = apply(before, step, Dice("other", before.turn))
        again = apply(stored, decode_step(encode(step)), Dice("other", before.turn))
        assert (encode(first), encode(before)) == (encode(again), snapshot)


def known(world, state, orders):
    seen, command = view(world, state), Command(state)
    plain = view_as_builtins(replace(seen, court=None))
    checks = [refusal(seen, command, order) for order in orders if order]
    rehearsed = tuple(rehearse(seen, command, orders))
    asked = [tuple(each) for each in questions(seen, state)]
    return encode([plain, seen.court, checks, rehearsed, asked, seen.slots(command)])


def orders_for(rng, world, state):
    return [random_order(rng, view(world, state), Command(state)) for _ in range(4)]


def test_other_households_their_cards_and_the_deck_change_nothing_that_a_state_receives():
    rng = Random(0)
    for world in [moment.after for _, moment in moments()[::2] if not moment.after.outcome]:
        state, other = rng.choice(world.regent_order()), world.copy()
        other.court.discards = ("scandal",)
        for rival in set(world.states) - {state}:
            was = world.household(rival)
            other.court.households[rival] = Household(
                Purse(7),
                MIGHTY,
                ("adept",),
                (Item("event", "mutiny", rival),),
                {"flensers": Purse(9)},
                goals=(Goal(state, "cantons", 8),),
                nominations=(Nomination(state, "mother_quill", ("hex",)),),
                decoys=was.decoys,
                visions=was.visions if rival in world.side(state) else (),
            )

        def swapped(troops, state=state):
            held = (
                replace(i, entry="total_war", grade=9) if i.kind == "card" else i
                for i in troops.attachments
            )
            theirs = troops.attachments and troops.attachments[0].owner != state
            return replace(troops, attachments=tuple(held)) if theirs else troops

        other.legions = {key: swapped(legion) for key, legion in world.legions.items()}
        other.garrisons = {key: swapped(troops) for key, troops in world.garrisons.items()}
        orders = orders_for(rng, world, state)
        assert known(world, state, orders) == known(other, state, orders)


def test_a_rival_receives_the_same_whether_a_decoy_is_real_or_not():
    rng, compared = Random(0), 0
    for world in [moment.after for _, moment in moments() if not moment.after.outcome]:
        for owner, decoy in all_decoys(world):
            assert len(decoy.id) == len(decoy.of) == 12
            other = world.copy()
            other.place(image(world, decoy))
            left = tuple(each for each in world.household(owner).decoys if each != decoy)
            other.court.amend(owner, decoys=left)
            for state in set(world.regent_order()) - set(world.side(owner)):
                orders = orders_for(rng, world, state)
                assert known(world, state, orders) == known(other, state, orders)
                compared += 1
    assert compared > 30


def test_random_bots_carry_out_every_court_order_in_the_infernal_briefing():
    games = series(lambda seed: infernal_briefing(4, seed), ["random"], 10, "1", rotate=False)
    courtly = {tag for tag, kind in ORDERS.items() if issubclass(kind, CourtOrder)}
    assert courtly <= set(tally(games)["orders"])
