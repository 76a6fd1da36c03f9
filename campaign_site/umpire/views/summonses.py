"""The links that bring in a substitute or a co-umpire."""

from http import HTTPStatus

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.sitting import Sitting, locked
from campaign_site.journal.visits import Visit
from campaign_site.judging.access import as_umpire
from campaign_site.players.access import has_account
from campaign_site.players.models import Player
from campaign_site.umpire.models import Summons
from campaign_site.umpire.seating import answer, check_in_the_running, check_newcomer


def _find(slug: str, token: str) -> Summons | None:
    return Summons.live().filter(campaign__slug=slug, token=token).first()


@never_cache
def summons(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    """Opening it changes nothing, since mail scanners open links."""
    user = request.user
    player = user if has_account(user) else None
    if request.method != "POST":
        return _invitation(request, _find(slug, token), player)
    if not player:
        return redirect_to_login(request.path)
    with locked(slug) as sitting:
        if found := _find(slug, token):
            answer(sitting, found, player)
        elif not _belongs(sitting, player):
            return _invitation(request, None, player)
    return redirect("umpire:summary" if sitting.seat_of(player) else "play:game", slug)


def _belongs(sitting: Sitting, player: Player) -> bool:
    """As after a second press of the button."""
    return bool(sitting.seat_of(player)) or player in sitting.umpires


def _invitation(request: HttpRequest, found: Summons | None, player: Player | None) -> HttpResponse:
    context: dict[str, object] = {"summons": found, "player": player}
    if found and found.seat:
        sitting = Sitting.of(found.campaign.slug)
        context["turn"] = sitting.turn
        try:
            check_in_the_running(sitting, found.seat)
            if player:
                check_newcomer(sitting, found.seat, player)
        except RefusedError as refusal:
            context["bar"] = refusal
    status = HTTPStatus.OK if found else HTTPStatus.GONE
    return render(request, "umpire/summons.html", context, status=status)


@require_POST
@campaign_page
def withdraw(request: HttpRequest, visit: Visit, token: str) -> HttpResponse:
    visit = as_umpire(visit)
    visit.campaign.summonses.filter(token=token).delete()
    messages.info(request, "The link no longer works.")
    return redirect(visit.url("umpire:console"))
