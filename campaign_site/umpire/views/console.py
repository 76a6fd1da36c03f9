"""The console, and the pages that only look."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaign_site.cantons.liveries import Livery
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.judging.access import as_umpire, check_not_over
from campaign_site.orders.desk import Desk
from campaign_site.orders.sheets import OrderSheet
from campaign_site.play.frame import drawn, page
from campaign_site.reports.turns import TurnReport
from campaign_site.rulings.reading import entries, rulings_of
from campaign_site.umpire.acts.history import counted_reports
from campaign_site.umpire.models import Mandate
from campaign_site.umpire.preview import foresee
from campaign_site.umpire.undoing import describe
from rules.world.pieces import BOARDS, State

LATEST_RULINGS = 3


class Row(NamedTuple):
    sheet: OrderSheet
    livery: Livery
    state: State
    # Whether the umpire may order in it with no further reason.
    is_open: bool


def _rows(desk: Desk) -> list[Row]:
    visit = desk.visit
    mandated = set(Mandate.objects.filter(turn=visit.turn).values_list("seat", flat=True))
    return [
        Row(
            sheet,
            visit.sitting.liveries[sheet.seat.state.key],
            visit.view.states[sheet.seat.state.key],
            not sheet.seat.player_id or seat in mandated,
        )
        for seat, sheet in desk.sheets.items()
    ]


@require_safe
@campaign_page
def console(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A player's Umpire tab leads here too, since asking who umpires would cost every page."""
    if not visit.is_umpire or not visit.campaign.is_running:
        return redirect(visit.url("umpire:log"))
    visit = as_umpire(visit, secret=False)
    if not visit.is_impartial:
        return page(request, visit, "umpire/seated.html")
    desk, summonses = Desk(visit), visit.campaign.summonses.select_related("seat__state")
    return page(
        request,
        desk,
        "umpire/console.html",
        rows=_rows(desk),
        summonses=summonses.filter(expires__gt=timezone.now()).order_by("pk"),
        entries=entries(visit, rulings_of(visit)[:LATEST_RULINGS]),
        map=drawn(visit),
    )


@require_safe
@campaign_page
def legions(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit = as_umpire(visit)
    view, liveries = visit.view, visit.sitting.liveries
    order = {state: place for place, state in enumerate([*view.states, None])}
    seats = {(seat.state.key, seat.number): seat for seat in visit.sitting.seats}
    rows = [
        (
            x,
            liveries.get(x.state or ""),
            view.board[x.canton].name,
            seats.get((x.state or "", x.command)),
        )
        for x in sorted(view.legions.values(), key=lambda x: (order[x.state], x.command))
    ]
    return page(request, visit, "umpire/legions.html", rows=rows)


@require_safe
@campaign_page
def reports(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk = Desk(as_umpire(visit))
    rows = [(step.number, describe(step, desk.teller)) for step in counted_reports(visit.sitting)]
    return page(request, desk, "umpire/reports.html", rows=rows)


@require_safe
@campaign_page
def preview(request: HttpRequest, visit: Visit) -> HttpResponse:
    visit = as_umpire(visit)
    check_not_over(visit)
    course = foresee(visit.campaign.slug)
    report = TurnReport(visit, course.before.turn, course)
    points = [
        (
            visit.sitting.liveries[key],
            [state.points(b) - course.before.states[key].points(b) for b in BOARDS],
        )
        for key, state in course.after.states.items()
    ]
    foreseen = drawn(visit, report.after, report.marks)
    return page(request, visit, "umpire/preview.html", report=report, points=points, map=foreseen)
