"""The map, and what can be asked of it."""

from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django_htmx.http import (
    HttpResponseClientRedirect,
    HttpResponseClientRefresh,
    trigger_client_event,
)

from campaign_site.cantons.models import Picture
from campaign_site.cantons.svg import terrain_svg
from campaign_site.journal.bells import has_rung
from campaign_site.journal.models import Turn
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.stirs import pulse_for
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.frame import drawn, page
from campaign_site.play.planning import Plan
from campaign_site.prepared import Blank, Prepared
from rules.field.supply import Supply

A_DAY = 24 * 60 * 60
_signs_of = Prepared(
    Turn.objects.filter(campaign__slug=Blank(), closed=None).values_list(
        "stirs", "campaign__pigeonholes"
    )
)


@require_safe
@campaign_page
def game(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.campaign.is_gathering:
        return redirect("lobby:gathering", visit.campaign.slug)
    plan = Plan(Desk(visit))
    shown = drawn(visit, marks=plan.marks)
    return page(request, plan.desk, "play/game.html", plan=plan, map=shown, latest=None)


@require_safe
@campaign_page
def canton(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The card for a tapped canton."""
    view, key, liveries = visit.view, request.GET.get("id", ""), visit.sitting.liveries
    if key not in view.board.cantons:
        raise Http404
    sighting = view.sightings.get(key)
    legion = view.at(key) or (sighting.legion if sighting else None)
    ours = legion and visit.state and legion.state in view.side(visit.state)
    desk = Desk(visit)
    commanded = view.legions_of(desk.command) if desk.may_order else []
    return page(
        request,
        desk,
        "play/canton.html",
        canton=view.board[key],
        cuts=visit.sitting.chart.plate.cuts(key),
        in_sight=key in view.in_sight,
        sighting=sighting,
        owner=liveries.get(view.supposed_owner(key) or ""),
        garrison=view.garrisons.get(key) or (sighting.garrison if sighting else None),
        legion=legion,
        livery=liveries.get(legion.state or "") if legion else None,
        commanded=legion in commanded,
        marcher=next((each for each in commanded if each.id == request.GET.get("legion")), None),
        unsupplied=ours and not Supply(view, visit.state or "").reaches(key),
    )


@require_safe
@campaign_page
def needs(request: HttpRequest, visit: Visit) -> HttpResponse:
    return page(request, visit, "play/needs.html")


@require_safe
def pulse(request: HttpRequest, slug: str) -> HttpResponseBase:
    """An open page asks for news. Only a visitor can know the pulse, so idling needs no session."""
    beat, ear, heard = (request.GET.get(part, "") for part in ("pulse", "ear", "bell"))
    for stirs, pigeonholes in _signs_of(slug) if beat else ():
        is_current = constant_time_compare(beat, pulse_for(stirs, slug, ear))
        if is_current and not has_rung(pigeonholes, heard):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
    return news(request, slug=slug)


def _status(request: HttpRequest, visit: Visit, *, moved_on: bool = False) -> HttpResponse:
    response = page(request, visit, "play/frame.html#status", moved_on=moved_on)
    if request.GET.get("bell", "") != visit.bell:
        trigger_client_event(response, "bell", after="settle")
    return response


@campaign_page
def news(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.GET.get("head") == str(visit.steps_heard):
        return _status(request, visit)
    # Any other page may hold something half typed, and its form will say if it is stale.
    watching = urlsplit(request.headers.get("HX-Current-URL", "")).path
    has_closed = request.GET.get("turn") != str(visit.turn.number)
    if has_closed and watching == urlsplit(visit.url("umpire:console")).path:
        return HttpResponseClientRefresh()
    if watching != urlsplit(visit.url("play:game")).path:
        return _status(request, visit, moved_on=True)
    if request.GET.get("turn") == str(visit.turn.number - 1):
        return HttpResponseClientRedirect(visit.url("play:report", visit.turn.number - 1))
    return HttpResponseClientRefresh()


@require_safe
@campaign_page
@cache_control(private=True, max_age=A_DAY)
def terrain(request: HttpRequest, visit: Visit) -> HttpResponse:
    return HttpResponse(terrain_svg(visit.sitting.chart), content_type="image/svg+xml")


@require_safe
@campaign_page
@cache_control(private=True, max_age=A_DAY)
def picture(request: HttpRequest, visit: Visit) -> HttpResponse:
    stored = get_object_or_404(Picture, pk=visit.sitting.chart.atlas.picture)
    return HttpResponse(stored.content, content_type=stored.content_type)
