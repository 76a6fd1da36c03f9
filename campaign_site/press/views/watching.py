"""The spectators' link. What it opens is listed in `journal.pages`."""

from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign_site.campaigns.models import Campaign, new_secret
from campaign_site.journal.pages import WATCHING_COOKIE, campaign_page
from campaign_site.journal.visits import Visit

REMEMBERED = timedelta(days=365)


@require_safe
@never_cache
def watch(request: HttpRequest, slug: str, token: str) -> HttpResponse:
    campaign = get_object_or_404(Campaign.objects.defer("briefing_json"), slug=slug, watching=token)
    if campaign.is_gathering:
        return render(request, "press/not_begun.html", {"name": campaign.name})
    response = redirect(campaign)
    response.set_cookie(
        WATCHING_COOKIE,
        token,
        max_age=REMEMBERED,
        path=campaign.get_absolute_url(),
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


@require_POST
@campaign_page
def spectators(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Makes a new link, or leaves none. Either way the old one stops working."""
    if not visit.is_umpire:
        raise PermissionDenied
    allowed = "allow" in request.POST
    visit.campaign.watching = new_secret() if allowed else ""
    visit.campaign.save(update_fields=["watching"])
    messages.info(request, "The new link is ready." if allowed else "Nobody can watch now.")
    return redirect(visit.url("play:about") + "#spectators")
