from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone

from campaign_site.campaigns.forms import SpanField
from campaign_site.campaigns.models import Campaign, new_secret

LONGEST_LEAVE = timedelta(days=60)


class ReasonForm(forms.Form):
    reason = forms.CharField(
        max_length=2_000, widget=forms.Textarea({"rows": 2}), help_text="Everyone can read it."
    )


class MotionForm(ReasonForm):
    token = forms.SlugField(max_length=32, initial=new_secret, widget=forms.HiddenInput)
    turn = forms.IntegerField(widget=forms.HiddenInput)
    # The latest step when the penalties were shown.
    head = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["token"].show_hidden_initial = False


class ExtensionForm(MotionForm):
    extension = SpanField(
        label="By",
        max_length=40,
        initial=timedelta(days=1),
        help_text="From 5 minutes to a month: 12 hours, say, or 3 days.",
    )
    field_order = ["extension"]


class VoteForm(forms.Form):
    """A vote may outlast a turn, so it names its motion instead."""

    motion = forms.IntegerField()
    aye = forms.BooleanField(required=False)


class OfferForm(ReasonForm):
    listed = forms.BooleanField(
        required=False, initial=True, label="List it in the lobby, for anyone with an account"
    )


class LeaveForm(forms.Form):
    back = forms.DateField(
        label="Back on",
        widget=forms.DateInput({"type": "date"}),
        help_text=f"Within {LONGEST_LEAVE.days} days. You can come back sooner.",
    )

    def __init__(self, campaign: Campaign, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # In the player's own, its midnight would tell an anonymous table where they live.
        self.zone = ZoneInfo(campaign.schedule.zone)

    def clean_back(self) -> datetime:
        back: date = self.cleaned_data["back"]
        today = timezone.localdate(timezone=self.zone)
        if not today < back <= today + LONGEST_LEAVE:
            raise forms.ValidationError(f"Choose one of the next {LONGEST_LEAVE.days} days.")
        return datetime.combine(back, time.min, self.zone)
