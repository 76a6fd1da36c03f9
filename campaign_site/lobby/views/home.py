from django.conf import settings
from django.db import transaction
from django.db.models import Count, Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaign_site.campaigns.models import Campaign
from campaign_site.campaigns.refusals import TooOftenError
from campaign_site.cover.vacancies import vacancies_for
from campaign_site.lobby.forms import FoundingForm
from campaign_site.lobby.founding import found
from campaign_site.lobby.guests import solo_campaign
from campaign_site.lobby.mine import campaigns_of
from campaign_site.players.access import account_required, signed_in, within_limit
from campaign_site.players.guests import player_or_new_guest
from campaign_site.players.models import Player

MOST_LISTED = 30


@never_cache
def home(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"play_now": settings.PLAY_NOW}
    if not isinstance(request.user, Player):
        return render(request, "lobby/welcome.html", context)
    context["mine"] = mine = campaigns_of(request.user)
    context["vacancies"] = vacancies_for(request.user)
    # A listed campaign shows its invitation, which is for those with an account.
    context["listed"] = (
        []
        if request.user.is_guest
        else (
            Campaign.objects.filter(listed=True, status=Campaign.Status.GATHERING)
            .exclude(pk__in=[row.campaign.pk for row in mine])
            .annotate(open_seats=Count("seats", filter=Q(seats__player=None, seats__member="")))
            .defer("briefing_json")
            .order_by("-founded")[:MOST_LISTED]
        )
    )
    return render(request, "lobby/home.html", context)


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
