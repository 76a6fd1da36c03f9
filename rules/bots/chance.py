"""The `random` bot: every legal order is as likely as any other."""

from rules.dice import Dice
from rules.kinds import ORDERS
from rules.replies import questions
from rules.world.pieces import Command
from rules.world.play import Order, Reply
from rules.world.position import View


def random_orders(view: View, command: Command, dice: Dice) -> list[Order | None]:
    kinds = [
        [order for order in kind.candidates(view, command) if not order.obstacle(view, command)]
        for kind in ORDERS.values()
    ]
    # At court it picks the kind first, or the kinds with few orders would never come up.
    pools = kinds if view.court else [[order for kind in kinds for order in kind]]
    pools = list(filter(None, pools))
    return [
        dice.pick(f"bot/order/{slot}", dice.pick(f"bot/kind/{slot}", pools)) if pools else None
        for slot in range(view.slots(command))
    ]


def random_replies(view: View, command: Command, dice: Dice) -> list[Reply]:
    asked = questions(view, command.state) if command.number == 1 else []
    topics = {question.topic: question.options for question in asked}
    return [dice.pick(f"bot/reply/{topic}", options) for topic, options in topics.items()]
