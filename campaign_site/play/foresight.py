"""A seat's forecasts, as pages show them."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, cached_property
from itertools import takewhile
from typing import NamedTuple

from campaign_site.orders.desk import Desk
from campaign_site.orders.menus import options, world_before
from campaign_site.play.planning import Plan
from campaign_site.reports.accounts import Account
from rules.field.battles import BattleFought
from rules.field.marching import March
from rules.forecast import Caution, Forecast, Forecaster
from rules.politics.victory import places
from rules.world.ids import CantonId
from rules.world.pieces import BOARDS, BoardName, Legion
from rules.world.position import View


def percent(chance: Fraction) -> str:
    """Only what is certain, or impossible, reads as such."""
    if 0 < chance < Fraction(1, 100):
        return "under 1%"
    return "over 99%" if Fraction(99, 100) < chance < 1 else f"{round(chance * 100)}%"


class Foreseen(NamedTuple):
    account: Account
    forecast: Forecast
    cautions: list[str]

    @property
    def lines(self) -> list[str]:
        """The rehearsal's, up to any battle: from there the odds speak."""
        events = takewhile(lambda each: not isinstance(each, BattleFought), self.account.events)
        return self.account.teller.sentences(events, "forecast")

    @property
    def place(self) -> str:
        odds = self.forecast.odds
        return self.account.teller.name("canton", odds.canton) if odds else ""


class Total(NamedTuple):
    board: BoardName
    now: int
    after: int
    place: int

    @property
    def change(self) -> int:
        return self.after - self.now


class Foresight:
    """Only for a desk that may give orders."""

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.forecaster = Forecaster(desk.visit.view, desk.command, desk.orders, desk.sheet.replies)
        # A legion's orders share most of their cautions.
        self._word = cache(lambda caution: desk.teller.say("caution", caution.cause, caution))

    def of(self, account: Account, slot: int | None = None) -> Foreseen:
        """With no slot, in the one that the order would be given; on a full sheet, the last."""
        slot = slot or self.desk.slot_for(account.order) or len(self.desk.orders)
        forecast = self.forecaster.of(account.order, slot)
        return Foreseen(account, forecast, self._worded(forecast.cautions))

    @cached_property
    def plan(self) -> Plan:
        return Plan(self.desk)

    @cached_property
    def saved(self) -> list[Foreseen]:
        return [self.of(account, account.slot) for account in self.plan.accounts]

    def marches(self, legion: Legion) -> dict[CantonId, Foreseen]:
        """For each canton that the map lights, the march that a tap would give."""
        routes = next((ways for x, ways in self.plan.routes.items() if x.id == legion.id), {})
        marches = (March(legion.id, route.path, route.forced) for route in routes.values())
        world = world_before(self.desk, self.desk.slot_for(March(legion.id, ())))
        accounts = (option.account for option in options(self.desk, world, marches))
        return {a.order.path[-1]: self.of(a) for a in accounts if isinstance(a.order, March)}

    @cached_property
    def view_after(self) -> View:
        return self.forecaster.view_after()

    @property
    def totals(self) -> list[Total]:
        state, totals = self.desk.command.state, []
        for board in BOARDS:
            points = {each.id: each.points(board) for each in self.view_after.rivals()}
            now = self.desk.visit.view.states[state].points(board)
            totals.append(Total(board, now, points[state], places(points)[state]))
        return totals

    @property
    def cautions(self) -> list[str]:
        """Those that no saved order's forecast gives already."""
        given = [caution for each in self.saved for caution in each.forecast.cautions]
        return self._worded(each for each in self.forecaster.starving if each not in given)

    @property
    def moving_first(self) -> list[str]:
        return [self.desk.teller.name("state", state) for state in self.forecaster.moving_first]

    def _worded(self, cautions: Iterable[Caution]) -> list[str]:
        return list(map(self._word, cautions))
