"""Each concern moves the orders it would like, with their worth. The best get the slots."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from rules.bots.outlook import Outlook
from rules.dice import Dice
from rules.rehearsal import refusal
from rules.world.play import Order

SHORTLIST = 6


class Motion(NamedTuple):
    # In the points of `Stakes`. An order worth nothing is left ungiven.
    worth: float
    order: Order


Concern = Callable[[Outlook], Iterable[Motion]]


def fill_slots(outlook: Outlook, concerns: Sequence[Concern], dice: Dice) -> list[Order | None]:
    """Slot by slot, so that each order is weighed in the world the earlier ones would leave."""
    while outlook.slots_left and (order := _best(outlook, concerns, dice)):
        outlook.adopt(order)
    return [*outlook.chosen, *[None] * outlook.slots_left]


def _best(outlook: Outlook, concerns: Sequence[Concern], dice: Dice) -> Order | None:
    motions = [motion for concern in concerns for motion in concern(outlook) if motion.worth > 0]
    motions.sort(key=lambda motion: -motion.worth)
    shortlist: dict[Order, float] = {}
    for place, (worth, order) in enumerate(motions):
        # A whim only lowers a worth, so nothing further down could win.
        if worth <= max(shortlist.values(), default=0):
            break
        if order.obstacle(outlook.world, outlook.command):
            continue
        if not refusal(outlook.view, outlook.command, order):
            luck = dice.fraction(f"bot/whim/{outlook.slots_left}/{place}")
            shortlist[order] = worth * (1 - outlook.skill.whim * luck)
        if len(shortlist) == SHORTLIST:
            break
    return max(shortlist, key=shortlist.__getitem__, default=None)
