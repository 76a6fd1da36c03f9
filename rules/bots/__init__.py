"""Bots choose orders and replies from a view, as a player would."""

from functools import partial
from typing import NamedTuple

from rules.bots import envoy, marshal, quartermaster
from rules.bots.agenda import Concern, fill_slots
from rules.bots.chance import random_orders, random_replies
from rules.bots.character import SKILLS
from rules.bots.court import chamberlain, secretary
from rules.bots.court.counsel import Counsel
from rules.bots.outlook import Outlook
from rules.dice import Dice
from rules.world.pieces import Command
from rules.world.play import Order, Reply
from rules.world.position import View

BOTS = ("random", "plain", "strong")
CARETAKER = "caretaker"

CONCERNS: tuple[Concern, ...] = (
    marshal.marches,
    quartermaster.musters,
    quartermaster.mergers,
    envoy.declarations,
    envoy.peace_offers,
    envoy.alliance_offers,
    envoy.betrayals,
)


class Choices(NamedTuple):
    # One for each slot.
    orders: list[Order | None]
    replies: list[Reply]


def choose(bot: str, view: View, command: Command, dice: Dice) -> Choices:
    """What one of `BOTS`, or the caretaker, would do with a command. Give each call new dice."""
    if bot not in (*BOTS, CARETAKER):
        raise ValueError(f"there is no bot {bot!r}")
    if view.outcome or view.states[command.state].out:
        return Choices([None] * view.slots(command), [])
    if bot == "random":
        return Choices(random_orders(view, command, dice), random_replies(view, command, dice))
    outlook = Outlook(view, command, SKILLS[bot])
    replies, concerns = envoy.answer(outlook), CONCERNS
    if view.court and command.number == 1:
        counsel = Counsel(outlook)
        replies += secretary.answer(counsel, dice)
        concerns += (partial(chamberlain.motions, counsel),)
    return Choices(fill_slots(outlook, concerns, dice), replies)
