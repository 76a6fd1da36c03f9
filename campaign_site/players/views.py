from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaign_site.installation import COMMAND
from campaign_site.players.access import signed_in
from campaign_site.players.forms import ProfileForm
from campaign_site.players.models import SignInLink


@never_cache
def enter(request: HttpRequest, token: str) -> HttpResponse:
    """Only a POST spends the link, so that it survives a mail scanner or a terminal's preview."""
    link = SignInLink.find(token)
    if link and request.method == "POST":
        player = link.player
        deleted, _ = link.delete()
        if deleted:
            login(request, player)
            return redirect("lobby:home")
    context = {"link": link, "command": COMMAND}
    return render(request, "players/enter.html", context, status=200 if link else 410)


@login_required
def profile(request: HttpRequest) -> HttpResponse:
    form = ProfileForm(request.POST or None, instance=signed_in(request))
    if form.is_valid():
        form.save()
        messages.success(request, "Saved.")
        return redirect("players:profile")
    return render(request, "players/profile.html", {"form": form})
