"""Giving orders. The browser, the API and the umpire's proxy orders all come through here."""

from collections.abc import Callable
from functools import cached_property

from campaign_site.campaigns.refusals import RefusedError, StaleError
from campaign_site.journal.visits import Visit
from campaign_site.orders.sheets import OrderSheet, Sheets, read_sheets
from campaign_site.reports.accounts import Account, sort_out
from campaign_site.reports.wording import Teller
from rules.politics.proposals import awaiting
from rules.rehearsal import refusal, rehearse
from rules.world.pieces import Command
from rules.world.play import Order, Reply
from rules.world.position import World
from rules.world.treaties import Proposal

# Each may refuse what an umpire is about to say in another's seat.
PROXY_CHECKS: list[Callable[[Visit], None]] = []


class Desk:
    """A visit with the turn's sheets. Whatever writes needs the campaign's lock."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit

    @cached_property
    def sheets(self) -> Sheets:
        return read_sheets(self.visit.sitting)

    @cached_property
    def teller(self) -> Teller:
        return Teller(self.visit.campaign.words, self.visit.view)

    @property
    def sheet(self) -> OrderSheet:
        if not self.visit.seat:
            raise RefusedError("You hold no seat in this campaign.")
        return self.sheets[self.visit.seat.pk]

    @property
    def command(self) -> Command:
        return self.sheet.seat.command

    @property
    def may_order(self) -> bool:
        state = self.visit.state
        return bool(
            state and self.visit.campaign.is_running and self.visit.view.states[state].is_rival
        )

    @property
    def orders(self) -> list[Order | None]:
        """One entry for each slot that the seat has."""
        return self.sheet.orders[: self.visit.view.slots(self.command)] if self.may_order else []

    @property
    def proposals(self) -> list[Proposal]:
        """Those that this seat may answer."""
        if self.may_order and self.command.number == 1:
            return awaiting(self.visit.view, self.command.state)
        return []

    def answer_to(self, proposal: Proposal) -> str:
        about = proposal.kind, proposal.sender
        return next((r.reply for r in self.sheet.replies if (r.proposal, r.sender) == about), "")

    def rehearse(self, orders: list[Order | None]) -> tuple[World, list[Account]]:
        """Where these orders would leave things if nobody else moved, and what each would do."""
        world, events = rehearse(self.visit.view, self.command, orders)
        return world, sort_out(events, self.teller)[0]

    def check_turn(self, turn_id: int) -> None:
        """`turn_id` is the turn that the sender was looking at."""
        if self.visit.campaign.is_over:
            raise StaleError("The campaign is over, so that was not saved.")
        if turn_id != self.visit.turn.pk:
            raise StaleError(
                "That was not saved: the turn it was meant for has closed. "
                f"Turn {self.visit.turn.number} is open now."
            )
        if self.visit.campaign.is_gathering:
            raise RefusedError("The campaign has not begun.")
        for check in PROXY_CHECKS if self.visit.is_proxy else ():
            check(self.visit)

    def _check(self, turn_id: int, *slots: int) -> None:
        self.check_turn(turn_id)
        if not self.may_order:
            raise RefusedError("You have no state to give orders to.")
        if not all(1 <= slot <= len(self.orders) for slot in slots):
            raise RefusedError(f"You have {len(self.orders)} order slots.")

    def slot_for(self, order: Order) -> int | None:
        """That of the order it replaces, or else the first that is free."""
        slots = list(enumerate(self.orders, 1))
        replaced = (slot for slot, given in slots if given and order.replaces(given))
        return next(replaced, None) or next((slot for slot, given in slots if not given), None)

    def give(self, turn_id: int, order: Order, slot: int | None = None) -> int:
        """Saves an order, and returns its slot."""
        self._check(turn_id, slot or 1)
        if problem := refusal(self.visit.view, self.command, order):
            raise RefusedError(self.teller.problem(problem))
        if not (slot := slot or self.slot_for(order)):
            raise RefusedError(f"All {len(self.orders)} of your slots are full. Clear one first.")
        self.sheet.write({slot: order})
        return slot

    def clear(self, turn_id: int, slot: int) -> None:
        self._check(turn_id, slot)
        self.sheet.write({slot: None})

    def swap(self, turn_id: int, slot: int, other: int) -> None:
        self._check(turn_id, slot, other)
        self.sheet.write({slot: self.orders[other - 1], other: self.orders[slot - 1]})

    def reply(self, turn_id: int, reply: Reply) -> None:
        self._check(turn_id)
        about = reply.proposal, reply.sender
        if about not in [(proposal.kind, proposal.sender) for proposal in self.proposals]:
            raise RefusedError("There is no such proposal for you to answer.")
        others = [each for each in self.sheet.replies if (each.proposal, each.sender) != about]
        self.sheet.write_replies([*others, reply])
