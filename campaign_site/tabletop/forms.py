from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import capfirst

from campaign_site.imports.figures import Notation
from campaign_site.journal.visits import Visit
from campaign_site.rulings.forms import RulingForm
from campaign_site.tabletop.engagements import OpenBattle
from campaign_site.tabletop.models import Side
from campaign_site.tabletop.past import PastBattle
from rules.field.engagements import Report
from rules.politics.appeals import LONGEST_DEED, MOST_ASKED
from rules.world.pieces import Legion

FURTHEST_BOOKING = timedelta(days=60)
# Men come whole, so a full stop before three digits marks thousands too.
HEADCOUNTS = Notation(["1.234"])


class BookingForm(forms.Form):
    """Validate it in its sender's time zone."""

    date = forms.DateTimeField(
        label="Date and time", widget=forms.DateTimeInput({"type": "datetime-local"})
    )
    venue = forms.CharField(label="Where (optional)", max_length=120, required=False)

    def clean_date(self) -> datetime:
        date: datetime = self.cleaned_data["date"]
        if not timezone.now() < date <= timezone.now() + FURTHEST_BOOKING:
            raise forms.ValidationError(f"Choose a time in the next {FURTHEST_BOOKING.days} days.")
        return date


class SeenDateForm(forms.Form):
    seen = forms.DateTimeField()


class LossField(forms.CharField):
    def __init__(self, legion: Legion) -> None:
        self.legion = legion
        super().__init__(
            label=legion.name,
            help_text=f"of {legion.men:,} men",
            required=False,
            max_length=20,
            widget=forms.TextInput(
                {"inputmode": "numeric", "autocomplete": "off", "placeholder": 0}
            ),
        )

    def clean(self, value: Any) -> int:
        try:
            men = HEADCOUNTS.read(" ".join(super().clean(value).split()))
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None
        if men > self.legion.men:
            raise forms.ValidationError(f"It has only {self.legion.men:,} men to lose.")
        return men


class ResultForm(forms.Form):
    seal = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, battle: OpenBattle, data: Any = None) -> None:
        initial: dict[str, Any] = {"seal": battle.seal}
        if report := battle.report:
            initial |= {"winner": report.winner, "withdraw_to": report.withdraw_to}
            initial |= {f"lost-{legion}": f"{men:,}" for legion, men in report.losses.items()}
        super().__init__(data, initial=initial)
        self.battle = battle
        names, defender = battle.names, battle.legions(Side.DEFENDER)[0]
        winners = [(side, f"{capfirst(names[side])}, the {side}") for side in Side.values]
        self.fields["winner"] = forms.ChoiceField(
            label="Who won?",
            choices=[*winners, ("draw", "Neither: a draw")],
            widget=forms.RadioSelect,
        )
        ways = [(canton.id, canton.name) for canton in battle.refuges]
        self.fields["withdraw_to"] = forms.ChoiceField(
            label=f"If beaten, {defender.name} withdraws to",
            choices=[("", "Wherever the rules send it"), *ways],
            required=False,
            widget=forms.Select if len(ways) > 1 else forms.HiddenInput,
        )
        for side in Side.values:
            self.fields |= {
                f"lost-{legion.id}": LossField(legion) for legion in battle.legions(side)
            }

    def sides(self) -> list[tuple[str, list[forms.BoundField]]]:
        return [
            (name, [self[f"lost-{legion}"] for legion in self.battle.party(side).legions])
            for side, name in self.battle.names.items()
        ]

    def report(self) -> Report:
        said, engagement = self.cleaned_data, self.battle.engagement
        losses = {legion: said[f"lost-{legion}"] for legion in engagement.legions}
        refuge = said["withdraw_to"] if said["winner"] == Side.ATTACKER else ""
        return Report(engagement.canton, said["winner"], losses, refuge or None)


class DisputeForm(forms.Form):
    objection = forms.CharField(
        label="What is wrong?", max_length=2_000, widget=forms.Textarea({"rows": 3})
    )


class AppealForm(forms.Form):
    deed = forms.CharField(
        label="The deed",
        max_length=LONGEST_DEED,
        widget=forms.Textarea({"rows": 2}),
        help_text="Everyone can read it, and the votes.",
    )

    def __init__(self, battle: PastBattle, data: Any = None) -> None:
        super().__init__(data)
        visit = battle.visit
        limit = MOST_ASKED if visit.sitting.impartial_umpires else visit.view.settings.appeal_glory
        self.fields["state"] = forms.ChoiceField(
            label="Glory for",
            choices=[(state, visit.view.states[state].name) for state in battle.present],
            initial=visit.state,
        )
        self.fields["glory"] = forms.IntegerField(
            label="How much", min_value=1, max_value=min(limit, MOST_ASKED), initial=1
        )


class AppealRulingForm(RulingForm):
    glory = forms.IntegerField(
        label="Glory to grant", min_value=0, max_value=MOST_ASKED, help_text="0 refuses the appeal."
    )

    def __init__(self, visit: Visit, petition: int, *args: Any, **kwargs: Any) -> None:
        super().__init__(visit, *args, auto_id=f"appeal{petition}_%s", **kwargs)
