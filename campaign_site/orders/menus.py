"""The orders that a seat might give, with what each would cost."""

from collections.abc import Container, Iterable
from itertools import groupby
from typing import NamedTuple

from campaign_site.orders.desk import Desk
from campaign_site.orders.forms import blanks
from campaign_site.reports.accounts import Account, sort_out
from rules.codec import encode
from rules.kinds import ORDERS
from rules.rehearsal import refusal, try_out
from rules.world.ids import fields_of
from rules.world.play import Order
from rules.world.position import World

# The kinds of order that have pages of their own, and that plain lists therefore leave out.
HOUSED: set[type[Order]] = set()


class Option(NamedTuple):
    account: Account

    @property
    def json(self) -> str:
        return encode(self.account.order).decode()

    @property
    def blanks(self) -> list[tuple[str, str, object]]:
        order = self.account.order
        return [(name, kind, getattr(order, name)) for name, kind in blanks(type(order)).items()]


class Menu(NamedTuple):
    title: str
    options: list[Option]

    @property
    def possible(self) -> list[Option]:
        return [option for option in self.options if not option.account.failure]

    @property
    def forms(self) -> list[tuple[list[tuple[str, str, object]], list[Option]]]:
        """Options with the same blanks share them. Those that would now fail go last."""
        ordered = sorted(self.options, key=lambda option: bool(option.account.failure))
        return [(key, list(group)) for key, group in groupby(ordered, lambda each: each.blanks)]


def world_before(desk: Desk, slot: int | None) -> World:
    """Where the seat's earlier orders would leave things; with no slot, all its orders."""
    return desk.rehearse(desk.orders[: slot - 1] if slot else desk.orders)[0]


def options(desk: Desk, world: World, orders: Iterable[Order]) -> list[Option]:
    allowed = (order for order in orders if not refusal(desk.visit.view, desk.command, order))
    trials = (try_out(world, desk.command, [order]).events for order in allowed)
    return [Option(sort_out(events, desk.teller)[0][0]) for events in trials]


def menus(
    desk: Desk, world: World, legion: str | None, but: Container[type[Order]] = ()
) -> list[Menu]:
    """Every kind of order for one legion, or with None every kind that is for no legion."""
    found = []
    for kind in ORDERS.values():
        if kind not in but and ("legion" in fields_of(kind)) == bool(legion):
            candidates = kind.candidates(world, desk.command)
            ours = (order for order in candidates if getattr(order, "legion", None) == legion)
            found.append(Menu(desk.teller.kind(kind), options(desk, world, ours)))
    return sorted((menu for menu in found if menu.options), key=lambda menu: -len(menu.possible))
