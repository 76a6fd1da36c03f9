"""What became, or would become, of each order."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from campaign_site.cantons.drawing.marks import Arrow
from campaign_site.reports.templatetags.wording import signed
from campaign_site.reports.wording import Teller
from rules.field.marching import Marched, MarchHalted
from rules.politics.ledger import Scored
from rules.turn import OrderBegun, OrderEnded
from rules.world.pieces import Command
from rules.world.play import Event, Order, Problem

BATTLE_CAUSES = ("enemy_killed", "men_lost", "deed")


@dataclass
class Account:
    teller: Teller
    command: Command
    slot: int
    order: Order
    events: list[Event] = field(default_factory=list)
    failure: Problem | None = None

    @property
    def label(self) -> str:
        return self.teller.order(self.order)

    @property
    def short_label(self) -> str:
        """As one of a list of orders of its kind."""
        return self.teller.option(self.order)

    @property
    def why_it_failed(self) -> str:
        return self.teller.problem(self.failure) if self.failure else ""

    @property
    def halted(self) -> bool:
        return any(isinstance(event, MarchHalted) for event in self.events)

    @property
    def outcome(self) -> list[str]:
        return self.teller.sentences(self.events)

    @property
    def forecast(self) -> list[str]:
        return self.teller.sentences(self.events, "forecast")

    @property
    def warnings(self) -> list[str]:
        failing = [f"As things stand it would fail. {self.why_it_failed}"] if self.failure else []
        return failing + self.teller.sentences(self.events, "warning")

    @property
    def price(self) -> str:
        """The points that the order itself moves, battle apart, its own state's first."""
        totals: dict[tuple[str, str], int] = {}
        for entry in self.events:
            if isinstance(entry, Scored) and entry.cause not in BATTLE_CAUSES:
                key = entry.state, entry.board
                totals[key] = totals.get(key, 0) + entry.points
        parts = []
        for state, board in sorted(totals, key=lambda key: key[0] != self.command.state):
            whom = "you" if state == self.command.state else self.teller.name("state", state)
            parts.append(f"{signed(totals[state, board])} {board.title()} to {whom}")
        return ", ".join(parts)

    @property
    def arrows(self) -> list[Arrow]:
        """The ground that it covered, and the canton that it attacked or stopped short of."""
        state, label = self.command.state, str(self.slot)
        arrows = []
        for event in self.events:
            if isinstance(event, Marched):
                route = (*event.route, event.attacks) if event.attacks else event.route
                arrows += [Arrow(state, route, label, "done")] if len(route) > 1 else []
            elif isinstance(event, MarchHalted) and event.short_of != event.canton:
                arrows.append(Arrow(state, (event.canton, event.short_of), "", "halted"))
        return arrows


def sort_out(events: Iterable[Event], teller: Teller) -> tuple[list[Account], list[Event]]:
    """The orders that the events tell of, and the events that were none of their doing."""
    accounts: list[Account] = []
    others: list[Event] = []
    into = others
    for event in events:
        if isinstance(event, OrderBegun):
            accounts.append(Account(teller, event.command, event.slot, event.order))
            into = accounts[-1].events
        elif isinstance(event, OrderEnded):
            accounts[-1].failure = event.failure
            into = others
        else:
            into.append(event)
    return accounts, others
