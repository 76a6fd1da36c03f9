"""The `random` bot: every legal order is as likely as any other."""

from rules.dice import Dice
from rules.kinds import ORDERS
from rules.politics.proposals import awaiting
from rules.world.pieces import Command
from rules.world.play import Order, Reply
from rules.world.position import View


def random_orders(view: View, command: Command, dice: Dice) -> list[Order | None]:
    legal = [
        order
        for kind in ORDERS.values()
        for order in kind.candidates(view, command)
        if not order.obstacle(view, command)
    ]
    slots = range(view.slots(command))
    return [dice.pick(f"bot/order/{slot}", legal) if legal else None for slot in slots]


def random_replies(view: View, command: Command, dice: Dice) -> list[Reply]:
    proposals = awaiting(view, command.state) if command.number == 1 else []
    return [
        Reply(
            "accept" if dice.between(f"bot/reply/{kind}/{sender}", 0, 1) else "refuse", kind, sender
        )
        for kind, sender in dict.fromkeys((each.kind, each.sender) for each in proposals)
    ]
