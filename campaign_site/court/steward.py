"""A household's accounts: what is left after the orders given, and what one more would cost."""

from functools import cached_property
from typing import NamedTuple

from campaign_site.journal.keeping import kept
from campaign_site.orders.desk import Desk
from campaign_site.orders.menus import world_before
from campaign_site.reports.accounts import Account, sort_out
from rules.codec import encode
from rules.court.orders import CourtOrder
from rules.rehearsal import refusal, try_out
from rules.world.catalogue.purse import Purse
from rules.world.households import Household
from rules.world.position import World


class Quote(NamedTuple):
    account: Account
    cost: Purse
    # What the treasury would lack when its phase came.
    short: Purse
    # Where it would go, or None if every slot is taken.
    slot: int | None
    # Whether this very order is in that slot already.
    given: bool
    # The later orders that it would cause to fail.
    spoils: list[str]

    @property
    def json(self) -> str:
        return encode(self.account.order).decode()

    @property
    def cautions(self) -> list[str]:
        failure, spoilt = self.account.failure, [f"Then “{x}” would fail." for x in self.spoils]
        if not failure:
            return spoilt
        if failure.cause == "cannot_afford":
            return [f"You would be {self.short} short.", *spoilt]
        return [f"It would fail. {self.account.why_it_failed}", *spoilt]


def conducts(desk: Desk) -> bool:
    return bool(desk.visit.view.court and desk.may_order and desk.command.number == 1)


class Steward:
    """For a seat that `conducts` a court."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.view = desk.visit.view
        self.state = desk.command.state
        self.codex = self.view.codex
        self.words = desk.visit.campaign.words

    @cached_property
    def _rehearsal(self) -> tuple[World, list[Account]]:
        return self.desk.rehearse(self.desk.orders)

    @property
    def after(self) -> World:
        """Where the seat's replies, or their defaults, and all its orders would leave things."""
        return self._rehearsal[0]

    def before(self, slot: int | None) -> World:
        if not slot or not any(self.desk.orders[slot - 1 :]):
            return self.after
        return world_before(self.desk, slot)

    @property
    def household(self) -> Household:
        return self.view.household(self.state)

    @property
    def left(self) -> Purse:
        """Every page shows it, and most need no other part of the rehearsal."""
        said = encode((self.desk.orders, self.desk.sheet.replies))
        return kept(
            self.desk.visit, lambda: self.after.household(self.state).treasury, "left", said
        )

    @property
    def answered(self) -> Household:
        """As the turn's first order will find it."""
        return self.before(1).household(self.state)

    @property
    def slots(self) -> list[tuple[int, Account | None]]:
        by_slot = {account.slot: account for account in self._rehearsal[1]}
        return [(slot, by_slot.get(slot)) for slot in range(1, len(self.desk.orders) + 1)]

    @property
    def free(self) -> int:
        return self.desk.orders.count(None)

    def quote(self, order: CourtOrder, *, alone: bool = False) -> Quote | None:
        """None for an order that would be refused outright. `alone`, it spoils no other."""
        desk = self.desk
        if refusal(self.view, desk.command, order):
            return None
        slot = desk.slot_for(order)
        later = [each for _, each in self.slots[slot:]] if slot and not alone else []
        world, orders = self.before(slot), [each.order if each else None for each in later]
        events = try_out(world, desk.command, [order, *orders]).events
        account, *rest = sort_out(events, desk.teller)[0]
        pairs = zip(rest, filter(None, later), strict=True)
        spoils = [now.label for now, was in pairs if now.failure and not was.failure]
        hopeless = account.failure and account.failure.lasting
        cost = Purse() if hopeless else order.price(world, self.state)
        held = world.household(self.state).treasury
        short = Purse(*(max(0, lack) for lack in (cost - held).amounts))
        given = bool(slot and desk.orders[slot - 1] == order)
        return Quote(account, cost, short, slot, given, spoils)
