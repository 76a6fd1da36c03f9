"""The order sheet as the game page shows it: slots, arrows, and where each legion can go."""

from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from django.utils.safestring import SafeString

from campaign_site.cantons.drawing.marks import Arrow, ArrowStyle, Marks
from campaign_site.cantons.svg import draw_marks
from campaign_site.journal.keeping import kept
from campaign_site.orders.desk import Desk
from campaign_site.orders.marches import HALTS, LongMarch
from campaign_site.reports.accounts import Account
from rules.codec import encode
from rules.field.marching import March
from rules.field.routes import Route, best_routes
from rules.rehearsal import imagine
from rules.world.pieces import Legion
from rules.world.position import World

HINTED_TURNS = 3


class Slot(NamedTuple):
    """All that one row of the sheet shows."""

    number: int
    # Where to choose its order, or another route for its march.
    choose: str
    label: str = ""
    price: str = ""
    forecast: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    # Where its order is a leg of a longer march: the goal, and how many turns it is off.
    bound_for: tuple[str, int] | None = None


class Plan:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.view = desk.visit.view
        self._after: World | None = None
        self.accounts: list[Account] = []
        if desk.may_order:
            self._after, self.accounts = desk.rehearse(desk.orders)

    @cached_property
    def slots(self) -> tuple[Slot, ...]:
        desk = self.desk
        said = encode((desk.orders, desk.sheet.replies, self._marching)) if desk.may_order else None
        return kept(desk.visit, self._slots, "slots", said)

    def _slots(self) -> tuple[Slot, ...]:
        goals = {x.slot: (self.view.board[x.goal].name, len(x.legs)) for x in self._marching}
        filled = {x.slot: self._filled(x, goals.get(x.slot)) for x in self.accounts}
        return tuple(
            filled.get(number) or Slot(number, self.desk.visit.url("play:choose", slot=number))
            for number in range(1, len(self.desk.orders) + 1)
        )

    def _filled(self, account: Account, bound_for: tuple[str, int] | None) -> Slot:
        order, number, choose = account.order, account.slot, ""
        if isinstance(order, March) and len(order.path) > 1:
            link = self.desk.visit.url
            choose = link("play:choose", slot=number, legion=order.legion, to=order.path[-1])
        return Slot(
            number,
            choose,
            account.label,
            account.price,
            tuple(account.forecast),
            tuple(account.warnings),
            bound_for,
        )

    @property
    def _marching(self) -> list[LongMarch]:
        return self.desk.sheet.marching if self.desk.may_order else []

    @property
    def marches_ended(self) -> list[str]:
        """Those that need a decision are in the list of needs instead."""
        marches = self.desk.sheet.marches if self.desk.may_order else []
        return [x.news(self.desk.teller) for x in marches if x.ending and x.ending not in HALTS]

    @cached_property
    def routes(self) -> dict[Legion, dict[str, Route]]:
        """From where each legion stands, but with the treaties that the orders would leave."""
        if not self._after:
            return {}
        world = imagine(self.view)
        world.treaties = self._after.treaties
        return {x: best_routes(world, x) for x in world.legions_of(self.desk.command)}

    @cached_property
    def treaties_key(self) -> str:
        """Within a turn only treaties change the routes, so a page with this key has them right."""
        return str(crc32(encode(self._after.treaties))) if self._after else ""

    @property
    def reach(self) -> dict[str, dict[str, object]]:
        """For the page's script: by legion and destination, a path and what kind of march."""
        return {
            legion.id: {
                canton: (route.path, route.forced, route.meeting == "battle")
                for canton, route in routes.items()
            }
            for legion, routes in self.routes.items()
        }

    @property
    def reach_script(self) -> SafeString:
        treaties = self._after and encode(self._after.treaties)
        return kept(self.desk.visit, self._reach_script, "reach", treaties)

    def _reach_script(self) -> SafeString:
        """What `json_script` gives, but through msgspec, which is quicker."""
        text = encode(self.reach).decode().replace("<", "\\u003c")
        return SafeString(f'<script id="reach" type="application/json">{text}</script>')

    @cached_property
    def has_hints(self) -> bool:
        return (
            self.desk.may_order and self.desk.visit.campaign.solo and self.view.turn <= HINTED_TURNS
        )

    @cached_property
    def suggestion(self) -> tuple[Legion, Legion] | None:
        """For a newcomer with no orders yet: the attack on a neighbour that looks best."""
        if not self.has_hints or self.accounts:
            return None
        attacks = [
            (legion, enemy)
            for legion, routes in self.routes.items()
            for canton, route in routes.items()
            if route.meeting == "battle"
            and len(route.path) == 1
            and (enemy := self.view.at(canton))
        ]
        return max(
            attacks, key=lambda pair: sum(pair[0].values) - sum(pair[1].values), default=None
        )

    @property
    def marks(self) -> Marks:
        ours = self.desk.visit.state
        arrows = [Arrow(ours, march.beyond, style="seen") for march in self._marching]
        for account in self.accounts:
            order = account.order
            if isinstance(order, March) and (legion := self.view.legions.get(order.legion)):
                style: ArrowStyle = "forced" if order.forced else "order"
                if account.failure or account.halted:
                    style = "doubtful"
                arrows.append(
                    Arrow(legion.state, (legion.canton, *order.path), str(account.slot), style)
                )
        spots = [legion.canton for legion in self.suggestion or ()]
        spots += [decoy.canton for decoy in self.view.household(ours or "").decoys]
        return Marks(arrows, spots=spots)

    @property
    def drawn_marks(self) -> SafeString:
        sitting = self.desk.visit.sitting
        return draw_marks(sitting.chart, sitting.liveries, self.marks)
