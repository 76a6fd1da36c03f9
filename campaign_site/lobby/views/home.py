from typing import Any

from django.conf import settings
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign_site.campaigns.refusals import TooOftenError
from campaign_site.lobby.forms import FoundingForm
from campaign_site.lobby.founding import found
from campaign_site.lobby.guests import solo_campaign
from campaign_site.lobby.listed import open_to, vacancies_for
from campaign_site.lobby.mine import campaigns_of
from campaign_site.players.access import account_required, signed_in, within_limit
from campaign_site.players.guests import player_or_new_guest
from campaign_site.players.models import Player
from campaign_site.prepared import Blank, Prepared

# The front page has the head of each list, and `?list=` has all of one, a page at a time.
MOST_OWN, MOST_OTHERS, PAGE = 10, 5, 25

# One more of each, to tell whether there are more.
_first_vacancies = Prepared(vacancies_for(Blank(), Blank(1))[: MOST_OTHERS + 1])
_first_listed = Prepared(open_to(Blank())[: MOST_OTHERS + 1])


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"play_now": settings.PLAY_NOW}
    if not isinstance(player := request.user, Player):
        return render(request, "lobby/welcome.html", context)
    if name := request.GET.get("list"):
        page = Paginator(_whole_list(player, name), PAGE).get_page(request.GET.get("page"))
        return render(
            request, "lobby/list.html", context | {"list": name, name: page, "page": page}
        )
    mine = campaigns_of(player)
    context |= {"mine": mine[:MOST_OWN], "all_mine": len(mine), "more_mine": len(mine) > MOST_OWN}
    # These show invitations, which are for those with an account.
    if not player.is_guest:
        for name, first in (("vacancies", _first_vacancies), ("listed", _first_listed)):
            rows = first(player.pk, timezone.now())
            context |= {name: rows[:MOST_OTHERS], f"more_{name}": len(rows) > MOST_OTHERS}
    return render(request, "lobby/home.html", context)


def _whole_list(player: Player, name: str) -> Any:
    match name:
        case "mine":
            return campaigns_of(player)
        case "vacancies" if not player.is_guest:
            return vacancies_for(player.pk, timezone.now())
        case "listed" if not player.is_guest:
            return open_to(player.pk)
    raise Http404


@require_POST
def play_now(request: HttpRequest) -> HttpResponse:
    if not settings.PLAY_NOW:
        raise Http404
    if not within_limit(request, "play_now"):
        raise TooOftenError("Too many games have been started from here. Try again in an hour.")
    return redirect(solo_campaign(player_or_new_guest(request)))


@account_required
def new_campaign(request: HttpRequest) -> HttpResponse:
    form = FoundingForm(signed_in(request), request.POST or None, request.GET.dict())
    if not form.is_valid():
        return render(request, "lobby/new.html", {"form": form})
    if not within_limit(request, "found"):
        raise TooOftenError("You have founded too many campaigns. Try again in an hour.")
    options = {field: form.cleaned_data[field] for field in ("name", "turn_length", "listed")}
    with transaction.atomic():
        campaign = found(form.chosen_briefing(), signed_in(request), **options)
        campaign.set_schedule(form.schedule)
        form.set_talk(campaign)
    return redirect("lobby:gathering", campaign.slug)
