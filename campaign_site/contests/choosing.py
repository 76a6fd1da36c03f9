"""The form for a seat's secret choice in one round of a standoff."""

from collections.abc import Mapping
from typing import Any

from django import forms

from rules.contests.standoff import Attack, Choice, Gain, Guess, Standoff


class ChoiceForm(forms.Form):
    """Each button sends a whole choice: "gain", "guess 0", or "attack 2" with a `target`."""

    move = forms.RegexField(
        r"^(gain|(attack|guess) [0-9]{1,6})\Z",
        error_messages=dict.fromkeys(("required", "invalid"), "Choose one of the moves offered."),
    )
    target = forms.CharField(required=False)

    choice: Choice

    def __init__(
        self,
        standoff: Standoff,
        seat: str,
        names: Mapping[str, str],
        data: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(data)
        self.standoff, self.seat = standoff, standoff.seat(seat)
        self.rivals = [(rival, names[rival.id]) for rival in standoff.rivals(seat)]
        offered = standoff.choices(seat)
        self.may_gain = Gain() in offered
        self.guesses = [choice.forces for choice in offered if isinstance(choice, Guess)]
        self.sizes = sorted({choice.forces for choice in offered if isinstance(choice, Attack)})

    def clean(self) -> None:
        if self.errors:
            return
        choice = self._chosen()
        if fault := self.standoff.fault(self.seat.id, choice):
            raise forms.ValidationError(f"{fault.capitalize()}.")
        self.choice = choice

    def _chosen(self) -> Choice:
        match self.cleaned_data["move"].split():
            case ["guess", size]:
                return Guess(int(size))
            case ["attack", size] if target := self.cleaned_data["target"]:
                return Attack(target, int(size))
            case ["attack", _]:
                raise forms.ValidationError("Choose whom to attack.")
        return Gain()

    @property
    def complaint(self) -> str:
        return " ".join(str(error) for errors in self.errors.values() for error in errors)
