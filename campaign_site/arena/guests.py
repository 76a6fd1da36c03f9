"""Playing with no sign-up."""

from django import forms
from django.conf import settings
from django.http import HttpRequest

from campaign_site.campaigns.refusals import TooOftenError
from campaign_site.players.access import has_account, within_limit
from campaign_site.players.guests import player_or_new_guest
from campaign_site.players.models import Player


class NameForm(forms.Form):
    name = forms.CharField(
        label="Your name", max_length=60, required=False, help_text="Friends see this."
    )


def may_play(request: HttpRequest) -> bool:
    return settings.PLAY_NOW or has_account(request.user)


def name_form(request: HttpRequest) -> NameForm | None:
    if has_account(request.user):
        return None
    data = request.POST if request.method == "POST" else None
    return NameForm(data, initial={"name": getattr(request.user, "name", "")})


def admit(request: HttpRequest, naming: NameForm | None = None) -> Player:
    """Counts one more game against the visitor, and makes a stranger a guest."""
    if not request.user.is_authenticated:
        _count(request, "play_now")
    player = player_or_new_guest(request)
    _count(request, "arena")
    if naming and naming.cleaned_data["name"]:
        player.name = naming.cleaned_data["name"]
        player.save(update_fields=["name"])
    return player


def _count(request: HttpRequest, limit: str) -> None:
    if not within_limit(request, limit):
        raise TooOftenError("Too many games have been started from here. Try again in an hour.")
