"""What self-play checks after every closing: that nothing sticks, and that the books balance."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rules.court.items import ItemGained
from rules.court.treasury import TributeGained, TributeSpent
from rules.field.ground import ItemLost
from rules.world.catalogue.purse import Purse
from rules.world.ids import EntryId, StateId
from rules.world.play import Dispatch
from rules.world.position import World

# A battle that nobody reports, a standoff and a quarrel all end sooner than this.
LONGEST_WAIT = 4


class AuditError(RuntimeError):
    """The rules have broken one of their own promises."""


def audit(before: World, after: World, dispatches: Sequence[Dispatch]) -> None:
    for fault in (*_stuck(before, after), *_unaccounted(before, after, dispatches)):
        raise AuditError(f"turn {before.turn}: {fault}")


def _stuck(before: World, after: World) -> Iterator[str]:
    turn, settings = before.turn, before.settings
    if after.outcome:
        return
    if after.turn > settings.final_turn + settings.table_turns + LONGEST_WAIT:
        yield "the campaign has outlasted its overtime"
    if any(turn - each.opened > settings.table_turns + LONGEST_WAIT for each in after.engagements):
        yield "an engagement is overdue"
    if any(x.contest and turn - x.contest.opened > LONGEST_WAIT for x in after.twists.values()):
        yield "a standoff is overdue"
    if any(vendetta.until <= turn for vendetta in after.treaties.vendettas):
        yield "a vendetta has outlasted its term"
    if not (before.court and after.court):
        return
    # A quarrel moves on at every closing, though its pair may open a new one just like it.
    if any(each is old for each in after.court.quarrels for old in before.court.quarrels):
        yield "a quarrel went unanswered"
    for state, household in after.court.households.items():
        if household.bids:
            yield f"{state} has a bid still set aside"
        if any(each is old for each in household.offers for old in before.household(state).offers):
            yield f"{state} has tribute still on offer"


def _items(world: World) -> Counter[tuple[StateId, EntryId]]:
    troops = (*world.legions.values(), *world.garrisons.values())
    held = [item for each in troops for item in each.attachments]
    held += [item for state in world.states for item in world.household(state).vault]
    return Counter((item.owner, item.entry) for item in held)


def _unaccounted(before: World, after: World, dispatches: Sequence[Dispatch]) -> Iterator[str]:
    if not before.court:
        return
    items = _items(before)
    treasuries = {state: before.household(state).treasury for state in before.states}
    for _, event in dispatches:
        if isinstance(event, TributeGained):
            treasuries[event.state] += event.amount
        elif isinstance(event, TributeSpent):
            treasuries[event.state] -= event.amount
        elif isinstance(event, ItemGained | ItemLost):
            items[event.item.owner, event.item.entry] += 1 if type(event) is ItemGained else -1
    for state, treasury in treasuries.items():
        if treasury != after.household(state).treasury or not treasury.covers(Purse()):
            yield f"{state}'s treasury is not what its events add up to"
    items.subtract(_items(after))
    for (state, entry), missing in items.items():
        if missing:
            yield f"{state}'s {entry} {'vanished' if missing > 0 else 'appeared'} with no event"
