"""Giving orders: the one way in, for a page, a program or an umpire acting for a seat."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from campaign_site.campaigns.refusals import RefusedError, StaleError
from campaign_site.journal.visits import Visit
from campaign_site.orders.marches import LongMarch
from campaign_site.orders.routing import legs_to
from campaign_site.orders.sheets import OrderSheet, Sheets, read_sheets
from campaign_site.reports.accounts import Account, sort_out
from campaign_site.reports.wording import Teller
from rules.codec import encode
from rules.field.marching import March
from rules.politics.proposals import Accept, awaiting
from rules.rehearsal import refusal, rehearse, reply_refusal
from rules.replies import questions
from rules.world.ids import CantonId, LegionId
from rules.world.pieces import Command
from rules.world.play import Order, Question, Reply, tag_of
from rules.world.position import World
from rules.world.treaties import Proposal

# Each may refuse what an umpire is about to say in another's seat.
PROXY_CHECKS: list[Callable[[Visit], None]] = []
# Each is told that a seat is about to say something. A refusal rolls back what it did.
GREETERS: list[Callable[["Desk"], None]] = []


class Desk:
    """A visit with the turn's sheets. Whatever writes needs the campaign's lock."""

    def __init__(self, visit: Visit) -> None:
        self.visit = visit
        # The sheet, the treasury and the forecasts of one page all ask for the same one.
        self._rehearsals: dict[bytes, tuple[World, list[Account]]] = {}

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

    @cached_property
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
        return self.sheet.orders[: self._slots] if self.may_order else []

    @cached_property
    def _slots(self) -> int:
        return self.visit.view.slots(self.command)

    @property
    def proposals(self) -> list[Proposal]:
        """Those that this seat may answer."""
        if self.may_order and self.command.number == 1:
            return awaiting(self.visit.view, self.command.state)
        return []

    @property
    def questions(self) -> list[Question]:
        """All that this seat may reply to, proposals too."""
        if self.may_order and self.command.number == 1:
            return questions(self.visit.view, self.command.state)
        return []

    def reply_on(self, topic: str) -> Reply | None:
        return next((reply for reply in self.sheet.replies if reply.topic == topic), None)

    def answer_to(self, proposal: Proposal) -> str:
        reply = self.reply_on(Accept(proposal.kind, proposal.sender).topic)
        return tag_of(reply) if reply else ""

    def rehearse(self, orders: list[Order | None]) -> tuple[World, list[Account]]:
        """Where these orders would leave things if nobody else moved, and what each would do."""
        replies = self.sheet.replies
        if (said := encode((orders, replies))) not in self._rehearsals:
            world, events = rehearse(self.visit.view, self.command, orders, replies)
            self._rehearsals[said] = world, sort_out(events, self.teller)[0]
        return self._rehearsals[said]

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
        self.greet()

    def greet(self) -> None:
        for greeter in GREETERS if self.visit.seat else ():
            greeter(self)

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
            raise RefusedError("Your order slots are full. Clear one first.")
        self.sheet.write({slot: order})
        return slot

    def plot(self, legion_id: LegionId, goal: CantonId) -> LongMarch:
        """A march of several turns, by what the seat can see and after its earlier orders."""
        view = self.visit.view
        ours = {each.id: each for each in view.legions_of(self.command) if self.may_order}
        if not (legion := ours.get(legion_id)) or goal not in view.board.cantons:
            legions = self.visit.campaign.words["legions"]
            raise RefusedError(f"Choose one of your {legions}, and a canton.")
        place = view.board[goal].name
        if legion.pinned or legion.canton == goal:
            state = "is pinned in battle" if legion.pinned else f"is in {place} already"
            raise RefusedError(f"{legion.name} {state}.")
        slot = self.slot_for(March(legion.id, ()))
        world = self.rehearse(self.orders[: slot - 1] if slot else self.orders)[0]
        legs = legs_to(world, legion, goal) if view.board[goal].terrain != "impassable" else None
        if legs is None:
            raise RefusedError(
                f"{legion.name} knows no way to {place} clear of enemies and closed borders."
            )
        if not legs:
            raise RefusedError(f"{legion.name} is beside {place}, and cannot simply walk in.")
        return LongMarch.of(view, legion, goal, legs)

    def send_far(self, turn_id: int, legion: LegionId, goal: CantonId) -> LongMarch:
        self.check_turn(turn_id)
        march = self.plot(legion, goal)
        march = replace(march, slot=self.give(turn_id, march.leg))
        others = [each for each in self.sheet.marches if each.legion != legion]
        self.sheet.write_marches([*others, march])
        return march

    def clear(self, turn_id: int, slot: int) -> None:
        self._check(turn_id, slot)
        self.sheet.write({slot: None})

    def swap(self, turn_id: int, slot: int, other: int) -> None:
        self._check(turn_id, slot, other)
        self.sheet.write({slot: self.orders[other - 1], other: self.orders[slot - 1]})

    def reply(self, turn_id: int, reply: Reply) -> None:
        self._check(turn_id)
        if reply.topic not in [question.topic for question in self.questions]:
            asked = "question" if reply.courtly else "proposal"
            raise RefusedError(f"There is no such {asked} for you to answer.")
        if problem := reply_refusal(self.visit.view, self.command.state, reply):
            raise RefusedError(self.teller.problem(problem))
        others = [each for each in self.sheet.replies if each.topic != reply.topic]
        self.sheet.write_replies([*others, reply])
