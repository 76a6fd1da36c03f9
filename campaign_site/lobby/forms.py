import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core.validators import validate_email
from django.http import QueryDict
from django.utils.html import format_html
from msgspec.structs import replace

from campaign_site.campaigns.forms import ScheduleForm
from campaign_site.campaigns.models import new_secret
from campaign_site.editor.drafts import sound_briefing
from campaign_site.players.models import Player
from campaign_site.press.forms import TalkForm
from rules.briefings import SHIPPED
from rules.world.briefing import Briefing

MOST_INVITED = 24
# The founding form's fields. Those under a title have good defaults, and are folded away.
PARTS = {
    "": ("name", "briefing", "states", "pace", "turn_length", "weekdays", "times"),
    "Time zone and holidays": ("zone", "shortest", "holidays"),
    "Length and battles": ("last_turn", "battles"),
    "Who may join, talk and watch": ("talk", "anonymous", "spectators", "listed"),
}


@dataclass
class Part:
    title: str
    fields: list[forms.BoundField]

    @property
    def is_open(self) -> bool:
        return any(field.errors for field in self.fields)


def described(name: str, blurb: str, generated: bool = False) -> str:
    """A briefing's label. The stylesheet shows the number of states only for a generated one."""
    kind = "generated" if generated else "fixed"
    return format_html('<span class="{}"><b>{}</b> <small>{}</small></span>', kind, name, blurb)


class FoundingForm(TalkForm, ScheduleForm):
    name = forms.CharField(max_length=80)
    briefing = forms.ChoiceField(widget=forms.RadioSelect, initial="europe-1805")
    states = forms.IntegerField(
        min_value=2,
        max_value=12,
        initial=6,
        required=False,
        help_text="For a generated map: 2 to 12.",
    )
    last_turn = forms.IntegerField(
        min_value=1,
        max_value=500,
        required=False,
        help_text="When victory is first checked. Leave it empty for the briefing's own.",
    )
    battles = forms.ChoiceField(
        required=False,
        choices=[
            ("", "As the briefing says"),
            ("clash", "Automatic"),
            ("zones", "Bluffed online, by secret deployment"),
            ("tabletop", "Fought on a real table"),
        ],
    )
    listed = forms.BooleanField(
        required=False, label="List it in the lobby, for anyone with an account to join"
    )

    def __init__(self, founder: Player, data: QueryDict | None, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.fields["zone"].initial = founder.time_zone
        sound = founder.drafts.filter(is_sound=True).defer("content")
        self.drafts = {str(draft.pk): draft for draft in sound}
        field = self.fields["briefing"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            *((key, described(d.name, f"Yours: {d.summary}.")) for key, d in self.drafts.items()),
            *((key, described(s.name, s.blurb, len(s.states) > 1)) for key, s in SHIPPED.items()),
        ]
        field.error_messages["invalid_choice"] = "That briefing is gone, or has errors to mend."
        if chosen := self.drafts.get(initial.get("briefing", "")):
            self.initial = {"name": chosen.name} | initial

    def parts(self) -> list[Part]:
        return [Part(title, [self[name] for name in names]) for title, names in PARTS.items()]

    def clean(self) -> dict[str, Any]:
        said = self.cleaned_data
        if (shipped := SHIPPED.get(said.get("briefing", ""))) and "states" in said:
            said["states"] = said["states"] if len(shipped.states) > 1 else shipped.states[0]
            if said["states"] not in shipped.states:
                first, last = shipped.states[0], shipped.states[-1]
                self.add_error("states", f"{shipped.name} takes {first} to {last} states.")
        return said

    def chosen_briefing(self) -> Briefing:
        said = self.cleaned_data
        if shipped := SHIPPED.get(said["briefing"]):
            briefing = shipped.build(said["states"], new_secret())
        else:
            briefing = sound_briefing(self.drafts[said["briefing"]])
        changes = {setting: said[setting] for setting in ("last_turn", "battles") if said[setting]}
        return replace(briefing, settings=replace(briefing.settings, **changes))


class SeatForm(forms.Form):
    seat = forms.IntegerField()
    member = forms.CharField(max_length=60, required=False)


class InvitationForm(forms.Form):
    addresses = forms.CharField(
        label="Or send it by email",
        max_length=2_000,
        help_text="Addresses, separated by commas or spaces.",
    )

    def clean_addresses(self) -> list[str]:
        addresses = list(
            dict.fromkeys(re.findall(r"[^\s,;]+", self.cleaned_data["addresses"].lower()))
        )
        if len(addresses) > MOST_INVITED or any(len(address) > 254 for address in addresses):
            raise forms.ValidationError(f"Invite {MOST_INVITED} at most at a time.")
        for address in addresses:
            try:
                validate_email(address)
            except forms.ValidationError:
                raise forms.ValidationError(f"{address} is not an email address.") from None
        return addresses


class StartForm(forms.Form):
    bot = forms.ChoiceField(
        label="Bots for the empty seats",
        choices=[("plain", "Plain: good for a first game"), ("strong", "Strong: they play to win")],
        required=False,
    )
