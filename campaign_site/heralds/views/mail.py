from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from campaign_site.heralds.forms import PreferencesForm
from campaign_site.notices.groups import GROUPS
from campaign_site.notices.models import Preferences
from campaign_site.notices.unsubscribing import Subscription
from campaign_site.players.access import account_required, signed_in


@account_required
def preferences(request: HttpRequest) -> HttpResponse:
    form = PreferencesForm(request.POST or None, instance=Preferences.of(signed_in(request)))
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("heralds:preferences")
    return render(request, "heralds/preferences.html", {"form": form})


@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """RFC 8058: the POST has no cookie and gets no redirect. A scanner's GET does nothing."""
    if not (subscription := Subscription.read(token)):
        return render(request, "heralds/unsubscribe.html", status=404)
    groups = list(GROUPS) if "everything" in request.POST else subscription.groups
    done = ""
    if "resume" in request.POST and subscription.is_strangers:
        subscription.resume()
        done = "resumed"
    elif request.method == "POST":
        subscription.stop(groups)
        done = "stopped"
    context = {"subscription": subscription, "groups": [GROUPS[g] for g in groups], "done": done}
    return render(request, "heralds/unsubscribe.html", context)
