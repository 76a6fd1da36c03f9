"""The orders that a seat might give, with what each would cost."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from campaign_site.orders.desk import Desk
from campaign_site.orders.forms import blanks
from campaign_site.reports.accounts import Account, sort_out
from rules.codec import encode
from rules.field.marching import March
from rules.kinds import ORDERS
from rules.rehearsal import lasting_problem, try_out
from rules.world.ids import fields_of
from rules.world.play import Order, Problem, tag_of
from rules.world.position import World

# The kinds of order that have pages of their own, and that plain lists therefore leave out.
HOUSED: set[type[Order]] = set()
# The two menus of marches, which come first.
MARCHES = ("march", "forced_march")


@dataclass
class Option:
    desk: Desk
    # As the order would find it.
    world: World
    order: Order

    @cached_property
    def obstacle(self) -> Problem | None:
        return self.order.obstacle(self.world, self.desk.command)

    @cached_property
    def account(self) -> Account:
        events = try_out(self.world, self.desk.command, [self.order]).events
        return sort_out(events, self.desk.teller)[0][0]

    @property
    def json(self) -> str:
        return encode(self.order).decode()

    @property
    def blanks(self) -> list[tuple[str, str, object]]:
        typed = blanks(type(self.order)).items()
        return [(name, kind, getattr(self.order, name)) for name, kind in typed]


class Menu(NamedTuple):
    key: str
    title: str
    options: list[Option]

    @property
    def possible(self) -> list[Option]:
        return [option for option in self.options if not option.obstacle]

    @property
    def forms(self) -> list[tuple[list[tuple[str, str, object]], list[Option]]]:
        """Options with the same blanks share them. Those that would now fail go last."""
        ordered = sorted(self.options, key=lambda option: bool(option.obstacle))
        return [(key, list(group)) for key, group in groupby(ordered, lambda each: each.blanks)]


def world_before(desk: Desk, slot: int | None) -> World:
    """Where the seat's earlier orders would leave things; with no slot, all its orders."""
    return desk.rehearse(desk.orders[: slot - 1] if slot else desk.orders)[0]


def options(desk: Desk, world: World, orders: Iterable[Order]) -> list[Option]:
    """Those of the orders that could be saved."""
    view, command = desk.visit.view, desk.command
    return [Option(desk, world, x) for x in orders if not lasting_problem(view, command, x)]


def _menu_of(order: Order) -> str:
    return MARCHES[order.forced] if isinstance(order, March) else tag_of(order)


def menus(
    desk: Desk, world: World, legion: str | None, but: Container[type[Order]] = ()
) -> list[Menu]:
    """Every kind of order for one legion, or with None every kind that is for no legion."""
    found: dict[str, list[Option]] = {}
    for kind in ORDERS.values():
        if kind not in but and ("legion" in fields_of(kind)) == bool(legion):
            for option in options(desk, world, kind.candidates_for(world, desk.command, legion)):
                found.setdefault(_menu_of(option.order), []).append(option)
    offered = [Menu(key, desk.teller.say("kind", key), each) for key, each in found.items()]
    return sorted(offered, key=lambda menu: (not menu.possible, menu.key not in MARCHES))
