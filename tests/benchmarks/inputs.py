"""The three sizes of campaign, and the seeded random orders and replies that they are played by."""

from functools import cache

from msgspec.structs import replace

from rules import view
from rules.bots import choose
from rules.briefings import SHIPPED
from rules.briefings.hexes import hex_briefing
from rules.dice import Dice
from rules.turn import Closing

# States, cantons, order slots, and whether the court is on. Fog is always on.
SIZES = {
    "match": (7, 200, 4, False),
    "typical": (8, 600, 4, True),
    "large": (12, 2_400, 6, True),
}


@cache
def briefing(size):
    if size == "europe":
        return SHIPPED["europe-1805"].build(6, "")
    states, cantons, slots, court = SIZES[size]
    generated = hex_briefing(states, "bench", cantons)
    settings = replace(generated.settings, slots=slots, court=court, fog=True, last_turn=500)
    return replace(generated, settings=settings)


def random_closing(world, seed):
    closing = Closing({}, {})
    for key, command in world.all_commands().items():
        said = choose(
            "random", view(world, command.state), command, Dice(f"{seed}/{key}", world.turn)
        )
        closing.orders[key], closing.replies[command.state] = said
    return closing


def count_orders(closing):
    return sum(bool(order) for orders in closing.orders.values() for order in orders)
