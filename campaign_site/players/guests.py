"""Players with no account."""

from django.contrib.auth import login
from django.http import HttpRequest

from campaign_site.players.access import signed_in
from campaign_site.players.forms import known_zone
from campaign_site.players.models import Player


def player_or_new_guest(request: HttpRequest) -> Player:
    """Whoever is signed in. A stranger is signed in as a new guest."""
    if not request.user.is_authenticated:
        zone = known_zone(request.POST.get("time_zone", ""))
        login(request, Player.without_password(name="Guest", is_guest=True, time_zone=zone))
    return signed_in(request)
