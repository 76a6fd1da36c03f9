from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaign_site.calendars.feeds import feed_of
from campaign_site.calendars.models import Feed
from campaign_site.campaigns.models import new_secret
from campaign_site.players.access import account_required, signed_in


@never_cache
@account_required
def manage(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    feeds = Feed.objects.filter(player=player)
    if request.method != "POST":
        return render(request, "calendars/manage.html", {"feed": feeds.first()})
    if "revoke" in request.POST:
        feeds.delete()
        messages.info(request, "The address no longer works.")
    else:
        Feed.objects.update_or_create(player=player, defaults={"token": new_secret()})
    return redirect("calendars:manage")


@never_cache
@require_safe
def feed(request: HttpRequest, token: str) -> HttpResponse:
    found = get_object_or_404(
        Feed.objects.select_related("player"), token=token, player__is_active=True
    )
    return HttpResponse(feed_of(found.player), content_type="text/calendar; charset=utf-8")
