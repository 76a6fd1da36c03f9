"""Before the start: the invitation, the choice of states, and the start itself."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from campaign_site.campaigns.models import Campaign
from campaign_site.campaigns.refusals import RefusedError, TooOftenError
from campaign_site.cantons.models import Picture
from campaign_site.cantons.svg import draw_map
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.sitting import Sitting, locked
from campaign_site.journal.visits import Visit
from campaign_site.lobby import founding
from campaign_site.lobby.forms import InvitationForm, SeatForm, StartForm
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue
from campaign_site.players.access import account_required, signed_in, within_limit
from campaign_site.players.models import Player
from campaign_site.rulebook.editions import Edition, opened_at


def _seating(visit: Visit) -> dict[str, object]:
    sitting, campaign = visit.sitting, visit.campaign
    stories = {plan.id: plan.story for plan in campaign.briefing.states}
    rows = [(s, sitting.liveries[s.state.key], stories[s.state.key]) for s in sitting.seats]
    return {"visit": visit, "campaign": campaign, "seats": rows}


def _table(
    request: HttpRequest, visit: Visit, invitations: InvitationForm | None = None
) -> HttpResponse:
    sitting, token = visit.sitting, visit.campaign.invitation
    picture_url = reverse("lobby:picture", args=[token])
    context = _seating(visit) | {
        "map": draw_map(
            sitting.chart, visit.view, sitting.liveries, terrain_url="", picture_url=picture_url
        ),
        "link": settings.SITE_URL + reverse("lobby:invitation", args=[token]),
        "invitations": invitations or InvitationForm(),
        "start": StartForm(),
    }
    response = render(request, "lobby/gathering.html", context)
    add_never_cache_headers(response)
    return response


def _invited(request: HttpRequest, token: str) -> Visit:
    sitting = Sitting(get_object_or_404(Sitting.open_turns(), campaign__invitation=token))
    return Visit(sitting, request.user if isinstance(request.user, Player) else None)


def _is_too_late(visit: Visit) -> bool:
    """Those already in go on choosing seats by the link."""
    return not visit.campaign.is_inviting and visit.is_spectator


def _expired(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/expired.html", status=410)


@require_safe
def invitation(request: HttpRequest, token: str) -> HttpResponse:
    """Whoever has the link may look. Opening it changes nothing."""
    visit = _invited(request, token)
    if visit.seat or visit.is_umpire:
        return redirect(visit.campaign)
    if not visit.campaign.is_gathering:
        return render(request, "lobby/begun.html", {"campaign": visit.campaign}, status=410)
    return _expired(request) if _is_too_late(visit) else _table(request, visit)


@require_safe
def rules(request: HttpRequest, token: str, chapter: str = "") -> HttpResponse:
    """So that those invited can read what they would be joining."""
    visit = _invited(request, token)
    if not visit.campaign.is_gathering or _is_too_late(visit):
        return redirect("lobby:invitation", token)
    campaign = visit.campaign
    context = opened_at(Edition.of(campaign.briefing), chapter)
    return render(request, "lobby/rules.html", context | {"game": campaign.name, "token": token})


@require_safe
def picture(request: HttpRequest, token: str) -> HttpResponse:
    visit = _invited(request, token)
    shown = visit.campaign.is_gathering and not _is_too_late(visit)
    stored = get_object_or_404(Picture, pk=visit.sitting.chart.atlas.picture if shown else None)
    return HttpResponse(stored.content, stored.content_type, headers={"Cache-Control": "private"})


@require_safe
@campaign_page
def gathering(request: HttpRequest, visit: Visit) -> HttpResponse:
    return _table(request, visit) if visit.campaign.is_gathering else redirect(visit.campaign)


@require_safe
@campaign_page
def seats(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The open page asks who has come, and whether the campaign has begun."""
    if not visit.campaign.is_gathering:
        return HttpResponseClientRedirect(visit.url("play:game"))
    if request.GET.get("pulse") == visit.turn.pulse:
        return HttpResponse(status=204)
    return render(request, "lobby/gathering.html#seats", _seating(visit))


def _seat_form(request: HttpRequest) -> SeatForm:
    form = SeatForm(request.POST)
    if not form.is_valid():
        raise RefusedError("Choose a seat, and a name of 60 letters at most.")
    return form


@require_POST
@account_required
def join(request: HttpRequest, token: str) -> HttpResponse:
    slug = get_object_or_404(Campaign.objects.only("slug"), invitation=token).slug
    with locked(slug) as sitting:
        if _is_too_late(Visit(sitting, signed_in(request))):
            return _expired(request)
        founding.assign(sitting, _seat_form(request).cleaned_data["seat"], signed_in(request))
    return redirect("lobby:gathering", slug)


@require_POST
@campaign_page
def vacate(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = _seat_form(request).cleaned_data["seat"]
    if not (visit.is_umpire or (visit.seat and visit.seat.pk == seat)):
        raise PermissionDenied
    founding.vacate(visit.sitting, seat)
    return redirect("lobby:invitation", visit.campaign.invitation)


def _check_umpire(visit: Visit) -> None:
    if not visit.is_umpire:
        raise PermissionDenied


@require_POST
@campaign_page
def seat_member(request: HttpRequest, visit: Visit) -> HttpResponse:
    _check_umpire(visit)
    said = _seat_form(request).cleaned_data
    founding.assign(visit.sitting, said["seat"], member=said["member"])
    return redirect("lobby:gathering", visit.campaign.slug)


@require_POST
@campaign_page
def invite(request: HttpRequest, visit: Visit) -> HttpResponse:
    _check_umpire(visit)
    if not visit.campaign.is_gathering:
        raise RefusedError("The campaign has begun.")
    form = InvitationForm(request.POST)
    if not form.is_valid():
        return _table(request, visit, form)
    addresses = form.cleaned_data["addresses"]
    if not all(within_limit(request, "invite") for _ in addresses):
        raise TooOftenError("That is more invitations than one day allows. Share the link instead.")
    # Each mail's link gets its full time, but one that has expired stays dead.
    visit.campaign.renew_invitation(keep_link=visit.campaign.is_inviting)
    about = {"campaign": visit.campaign.pk, "host": signed_in(request).name}
    queue(Notice(kind="invitation", address=address, about=about) for address in addresses)
    messages.success(request, f"An invitation is on its way to {', '.join(addresses)}.")
    return redirect("lobby:gathering", visit.campaign.slug)


@require_POST
@campaign_page
def renew(request: HttpRequest, visit: Visit) -> HttpResponse:
    _check_umpire(visit)
    visit.campaign.renew_invitation()
    # The seats on open pages are chosen by the link.
    visit.turn.change()
    messages.success(request, "Here is the new link. The old one no longer works.")
    return redirect("lobby:gathering", visit.campaign.slug)


@require_POST
@campaign_page
def start(request: HttpRequest, visit: Visit) -> HttpResponse:
    _check_umpire(visit)
    form = StartForm(request.POST)
    if visit.campaign.is_gathering:
        founding.start(visit.sitting, (form.is_valid() and form.cleaned_data["bot"]) or "plain")
    return redirect(visit.campaign)
