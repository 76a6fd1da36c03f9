"""Keeping legions up to strength, and few enough for the slots to move."""

from collections.abc import Iterator

from rules.bots.agenda import Motion
from rules.bots.appraisal import reinforcement, safety, strength
from rules.bots.outlook import Outlook
from rules.field.regrouping import Merge
from rules.field.supply import Muster


def musters(outlook: Outlook) -> Iterator[Motion]:
    for legion in outlook.free_legions():
        men = min(outlook.world.settings.muster, legion.full - legion.men)
        if men and outlook.supply.reaches(legion.canton):
            yield Motion(reinforcement(outlook, legion, men), Muster(legion.id))


def mergers(outlook: Outlook) -> Iterator[Motion]:
    """A merged legion fights with all of both's values, where a supporter lends half."""
    world, command = outlook.world, outlook.command
    legions = world.legions_of(command)
    # A caretaker leaves the order of battle as its player made it.
    if not outlook.skill.sovereign or len(legions) <= outlook.skill.span * world.slots(command):
        return
    for order in Merge.candidates(world, command):
        legion, into = world.legions[order.legion], world.legions[order.into]
        if into.command == command.number and strength(legion) <= strength(into):
            post = max(0, safety(outlook, legion, legion.canton))
            # The weakest goes first: it would win least alone.
            odd_one_out = 1 - strength(legion) / (strength(legion) + strength(into))
            whole = -reinforcement(outlook, into, -into.men)
            yield Motion(2 * whole * odd_one_out - post, order)
