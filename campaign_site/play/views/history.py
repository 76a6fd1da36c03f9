"""Reports, the boards and their ledger, and the briefing."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign_site.journal.models import Step
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.charts import LineChart, charted, line_chart
from campaign_site.play.frame import drawn, page
from campaign_site.prepared import Blank, Prepared
from campaign_site.reports.standings import standings
from campaign_site.reports.turns import Entry, TurnReport, entries_in
from rules.world.pieces import BOARDS

LEDGER_TURNS = 3

_latest_first = Prepared(
    Step.objects.filter(campaign=Blank(), live=True, turn__gte=Blank(1), turn__lte=Blank(2))
    .only("turn", "events")
    .order_by("-number")
)


@require_safe
@campaign_page
def report(request: HttpRequest, visit: Visit, number: int | None = None) -> HttpResponse:
    number = max(1, visit.turn.number - 1) if number is None else number
    if not 1 <= number <= visit.turn.number:
        raise Http404
    told = TurnReport(visit, number)
    # A campaign that ended with a closing has no open turn to report on.
    last = visit.turn.head.turn if visit.campaign.is_over else visit.turn.number
    return page(
        request,
        visit,
        "play/report.html",
        report=told,
        last=last,
        map=drawn(visit, told.after, told.marks),
    )


def _charts(visit: Visit) -> list[LineChart]:
    now, worn = visit.turn.number, visit.sitting.liveries.items()
    turns = charted(now - 1)
    steps = visit.sitting.live_steps.filter(turn__in=[*turns, now])
    # Each turn's last step overwrites the earlier ones.
    totals = dict(steps.values_list("turn", "points"))
    # A point for the open turn that moves no line would tell of a secret step.
    if now in totals and totals[now] != totals[now - 1]:
        turns.append(now)
    return [
        line_chart(turns, [(livery, [totals[t][s][board] for t in turns]) for s, livery in worn])
        for board in range(len(BOARDS))
    ]


@require_safe
@campaign_page
def boards(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk, liveries = Desk(visit), visit.sitting.liveries
    table = standings(visit)
    state = request.GET.get("state") if request.GET.get("state") in liveries else None
    turns = Paginator(range(visit.turn.number, 0, -1), LEDGER_TURNS).get_page(
        request.GET.get("page")
    )
    ledger = [
        (step.turn, liveries[entry.state], entry)
        for step in _latest_first(visit.campaign.pk, min(turns), max(turns))
        for entry in entries_in(visit.events_of(step.dispatches), desk.teller, state)
    ]
    if not turns.has_next():
        ledger += [
            (
                0,
                liveries[plan.id],
                Entry(plan.id, board, getattr(plan, board), "As the briefing says"),
            )
            for plan in visit.campaign.briefing.states
            for board in BOARDS
            if getattr(plan, board) and state in (None, plan.id)
        ]
    return page(
        request,
        desk,
        "play/boards.html",
        standings=table,
        boards=zip(table.boards, _charts(visit), strict=True),
        ledger=ledger,
        turns=turns,
        chosen=state,
        states=list(liveries.items()),
    )


@require_safe
@campaign_page
def about(request: HttpRequest, visit: Visit) -> HttpResponse:
    liveries = visit.sitting.liveries
    seats = [(liveries[seat.state.key], seat) for seat in visit.sitting.seats]
    return page(request, visit, "play/about.html", seats=seats)
