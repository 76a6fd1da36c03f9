"""Forecasts. The game page fetches them as fragments, so that it need not wait for them."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign_site.cantons.drawing.marks import Marks
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.foresight import Foresight
from campaign_site.play.frame import drawn, page
from rules.field.marching import March


def _foresight(visit: Visit) -> Foresight:
    if not (desk := Desk(visit)).may_order:
        raise Http404
    return Foresight(desk)


@require_safe
@campaign_page
def after(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The map and the boards as the saved orders would leave them."""
    if not (desk := Desk(visit)).may_order:
        return redirect(visit.url("play:game"))
    foresight = Foresight(desk)
    battles = [each.forecast.odds.canton for each in foresight.saved if each.forecast.odds]
    chart = drawn(visit, foresight.view_after, Marks(foresight.plan.marks.arrows, battles))
    return page(request, desk, "play/forecasts/after.html", foresight=foresight, map=chart)


@require_safe
@campaign_page
def sheet(request: HttpRequest, visit: Visit) -> HttpResponse:
    foresight = _foresight(visit)
    return page(request, foresight.desk, "play/forecasts/sheet.html", foresight=foresight)


@require_safe
@campaign_page
def marches(request: HttpRequest, visit: Visit) -> HttpResponse:
    """All of one legion's at once, so that pointing at a canton waits for nothing."""
    foresight = _foresight(visit)
    desk, legion = foresight.desk, visit.view.legions.get(request.GET.get("legion", ""))
    if not legion or legion not in visit.view.legions_of(desk.command):
        raise Http404
    return page(
        request,
        desk,
        "play/forecasts/marches.html",
        marches=foresight.marches(legion),
        is_full=not desk.slot_for(March(legion.id, ())),
    )
