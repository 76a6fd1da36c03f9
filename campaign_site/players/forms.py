from functools import cache
from zoneinfo import available_timezones

from django import forms
from django.http import HttpRequest

from campaign_site.players.models import Player


@cache
def time_zones() -> list[tuple[str, str]]:
    return [(zone, zone.replace("_", " ")) for zone in sorted(available_timezones())]


def known_zone(name: str) -> str:
    """Browsers name the zone, so one that we do not know is no fault of the player's."""
    return name if name in dict(time_zones()) else "UTC"


class SignupForm(forms.Form):
    """What allauth's sign-up form asks besides an address and a password."""

    name = forms.CharField(label="Your name", max_length=60, help_text="Other players see this.")
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput({"data-time-zone": ""}))

    field_order = ["name", "email", "password1"]

    def signup(self, request: HttpRequest, player: Player) -> None:
        player.name = self.cleaned_data["name"]
        player.time_zone = known_zone(self.cleaned_data["time_zone"])
        player.save()


class ProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    time_zone = forms.ChoiceField(choices=time_zones, help_text="Deadlines are shown in it.")

    class Meta:
        model = Player
        fields = ["name", "time_zone"]
