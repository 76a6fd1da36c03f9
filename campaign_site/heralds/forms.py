from typing import Any

from django import forms

from campaign_site.heralds.discord import ADDRESS
from campaign_site.notices.groups import GROUPS, Way
from campaign_site.notices.models import Preferences

HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
LEADS = [(1, "1 hour"), *((hours, f"{hours} hours") for hours in (2, 4, 8, 12, 24, 48))]


def _quiet_hour(label: str) -> forms.Field:
    return forms.TypedChoiceField(
        label=label, choices=[("", "Not set"), *HOURS], coerce=int, empty_value=None, required=False
    )


class PreferencesForm(forms.ModelForm):  # type: ignore[type-arg]
    lead_hours = forms.TypedChoiceField(
        label="Remind me before a deadline by",
        choices=LEADS,
        coerce=int,
        help_text="Or halfway through the turn, if that is later. Turns under an hour have none.",
    )
    digest_hour = forms.TypedChoiceField(
        label="Send the daily digest at",
        choices=HOURS,
        coerce=int,
        help_text="One mail for all your campaigns, on days when there is something in it.",
    )
    quiet_from = _quiet_hour("Quiet from")
    quiet_until = _quiet_hour("Quiet until")

    class Meta:
        model = Preferences
        fields = ["lead_hours", "digest_hour", "quiet_from", "quiet_until"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for key, group in GROUPS.items():
            # A reminder would be stale by the time of the digest.
            timely = [(Way.NOW, "Before the deadline"), (Way.OFF, Way.OFF.label)]
            self.fields[key] = forms.ChoiceField(
                label=group.label,
                help_text=group.covers,
                choices=timely if key == "reminders" else Way.choices,
                initial=self.instance.way(key),
            )

    @property
    def ways(self) -> list[forms.BoundField]:
        return [self[key] for key in GROUPS]

    def clean(self) -> None:
        start, end = (self.cleaned_data.get(name) for name in ("quiet_from", "quiet_until"))
        if (start is None) != (end is None):
            unset = "quiet_from" if start is None else "quiet_until"
            self.add_error(unset, "Quiet hours need both a start and an end.")
        elif start is not None and start == end:
            self.add_error("quiet_until", "Quiet hours must end at another hour than they start.")
        self.instance.ways = {key: self.cleaned_data.get(key) for key in GROUPS}


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook URL",
        max_length=400,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
        help_text="In Discord: Edit Channel, Integrations, Webhooks, then Copy Webhook URL.",
    )

    def clean_address(self) -> dict[str, str]:
        if not (match := ADDRESS.fullmatch(self.cleaned_data["address"])):
            raise forms.ValidationError(
                "That is not a Discord webhook. Its URL begins https://discord.com/api/webhooks/ "
                "and ends with a number, a slash and a long code."
            )
        return match.groupdict("")
