"""What every page of a campaign has around it: the turn, the clock and what needs the visitor."""

from datetime import timedelta
from functools import cached_property, partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.safestring import SafeString

from campaign_site.cantons.drawing.marks import Marks
from campaign_site.cantons.liveries import Livery
from campaign_site.cantons.svg import draw_layers, draw_marks, marked
from campaign_site.journal.keeping import kept
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.orders.sheets import OrderSheet
from campaign_site.play.needs import Need, needs_of
from campaign_site.play.tabs import Tab, tabs_of
from campaign_site.turns.attendance import awaited
from rules.world.position import View


class Frame:
    def __init__(self, desk: Desk, page_name: str) -> None:
        self.desk = desk
        self.visit = desk.visit
        self.page_name = page_name
        self.app = page_name.partition(":")[0]

    @cached_property
    def tabs(self) -> tuple[Tab, ...]:
        return tabs_of(self.visit, self.app)

    @property
    def open_tab(self) -> Tab | None:
        names = self.page_name, self.app
        return next((tab for name in names for tab in self.tabs if name in tab.covers), None)

    @cached_property
    def livery(self) -> Livery | None:
        return self.visit.sitting.liveries.get(self.visit.state or "")

    @property
    def regent(self) -> Livery:
        return self.visit.sitting.liveries[self.visit.view.regent]

    @cached_property
    def place(self) -> int | None:
        """The visitor's place in this turn's order of play."""
        order = self.visit.view.regent_order()
        return order.index(self.visit.state) + 1 if self.visit.state in order else None

    @cached_property
    def awaited(self) -> list[OrderSheet]:
        return awaited(self.visit.sitting, self.desk.sheets)

    @cached_property
    def is_awaited(self) -> bool:
        return self.visit.campaign.is_running and any(
            s.seat is self.visit.seat for s in self.awaited
        )

    @property
    def ready(self) -> int:
        return sum(sheet.ready for sheet in self.awaited)

    @cached_property
    def needs(self) -> list[Need]:
        return needs_of(self.desk)

    @cached_property
    def time_left(self) -> timedelta:
        turn = self.visit.turn
        return turn.deadline - (turn.paused or timezone.now()) if turn.deadline else timedelta()

    @property
    def seconds_left(self) -> int:
        return round(self.time_left.total_seconds())


def page(
    request: HttpRequest, at: Visit | Desk, template: str, status: int = 200, **context: Any
) -> HttpResponse:
    """Renders a template that extends play/frame.html, or one of its partials."""
    desk = at if isinstance(at, Desk) else Desk(at)
    visit = desk.visit
    context |= {
        "visit": visit,
        "desk": desk,
        "frame": Frame(desk, request.resolver_match.view_name if request.resolver_match else ""),
        "campaign": visit.campaign,
        "words": visit.campaign.words,
        "liveries": visit.sitting.liveries,
    }
    return render(request, template, context, status=status)


def drawn(visit: Visit, view: View | None = None, marks: Marks | None = None) -> SafeString:
    """The visitor's map, as it stands or in an earlier view."""
    chart, liveries = visit.sitting.chart, visit.sitting.liveries
    files = visit.own_url("play:terrain"), visit.own_url("play:picture")
    draw = partial(draw_layers, chart, view or visit.view, liveries, *files)
    is_other = view and view is not visit.view
    layers = draw() if is_other else kept(visit, draw, "map", chart.id, *liveries.values())
    return marked(layers, draw_marks(chart, liveries, marks or Marks()))
