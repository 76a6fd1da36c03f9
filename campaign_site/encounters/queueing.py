"""The form for a choice in a round to come, whose forces nobody knows yet."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.text import capfirst

from campaign_site.contests.rounds import intention
from rules.contests.standoff import Attack, Choice, Gain, Guess, Standoff


def queueable(standoff: Standoff, seat: str, number: int) -> dict[str, Choice]:
    # Room for a gain in each round until then.
    most = max(standoff.forces.values()) + number - standoff.played - 1
    rivals = (rival.id for rival in standoff.rivals(seat))
    return {
        "gain": Gain(),
        **{f"attack {n} {to}": Attack(to, n) for to in rivals for n in range(1, most + 1)},
        **{f"guess {n}": Guess(n) for n in range(most + 1)},
    }


class QueueForm(forms.Form):
    queued = forms.ChoiceField()

    def __init__(
        self, standoff: Standoff, seat: str, names: Mapping[str, str], number: int, data: Any = None
    ) -> None:
        super().__init__(data)
        self.number = number
        self.offered = queueable(standoff, seat, number)
        self.fields["queued"] = forms.ChoiceField(
            label=f"In round {number}",
            choices=[(key, capfirst(intention(each, names))) for key, each in self.offered.items()],
        )

    @property
    def choice(self) -> Choice:
        return self.offered[self.cleaned_data["queued"]]
