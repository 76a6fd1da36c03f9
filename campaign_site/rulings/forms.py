from typing import Any

from django import forms

from campaign_site.campaigns.models import new_secret
from campaign_site.campaigns.refusals import StaleError
from campaign_site.journal.visits import Visit
from campaign_site.rulings.models import Ruling, running_deadline


class RulingForm(forms.Form):
    """Every ruling has a reason, and is made once, on the turn its umpire was looking at."""

    reason = forms.CharField(
        max_length=2_000,
        widget=forms.Textarea({"rows": 2}),
        help_text="Those affected can read it.",
    )
    token = forms.SlugField(max_length=32, initial=new_secret, widget=forms.HiddenInput)
    turn = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, visit: Visit, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.visit = visit
        self.old_deadline = running_deadline(visit.turn)
        self.fields["token"].show_hidden_initial = False
        self.fields["turn"].initial = visit.turn.pk
        self.fields["reason"] = self.fields.pop("reason")

    def is_repeat(self) -> bool:
        """Whether it has been ruled on already, even if that has left the rest of it invalid."""
        self.is_valid()
        token = self.cleaned_data.get("token")
        return Ruling.objects.filter(campaign=self.visit.campaign, token=token).exists()

    def is_new(self) -> bool:
        """False for a second press of the button. Call it on a valid form, under the lock."""
        if self.is_repeat():
            return False
        if self.cleaned_data["turn"] != self.visit.turn.pk:
            raise StaleError("Nothing was done: the turn has changed since you opened that form.")
        return True
