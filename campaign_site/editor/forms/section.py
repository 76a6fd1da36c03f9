from hashlib import sha256
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict

from rules.world.briefing import Briefing


def digest(shown: object) -> str:
    return sha256(msgspec.json.encode(shown)).hexdigest()[:16]


class SectionForm(forms.Form):
    """Edits a part of a briefing, and notices if another tab has changed that part meanwhile."""

    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, briefing: Briefing, data: QueryDict | None, key: str = "") -> None:
        super().__init__(data.copy() if data else None)
        # `key` is the id of the state or legion, where the part is one.
        self.briefing, self.key = briefing, key
        self.initial = self.prepare()
        self.digest = digest(self.initial)
        self.initial = self.initial | {"seen": self.digest}

    def prepare(self) -> dict[str, Any]:
        """Fits the fields to the briefing, and gives their values as it stands."""
        raise NotImplementedError

    def applied(self, said: dict[str, Any]) -> Briefing:
        raise NotImplementedError

    def offer(self, name: str, choices: list[tuple[str, str]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = choices

    def clean(self) -> None:
        if self.cleaned_data.pop("seen", "") != self.digest:
            self.data["seen"] = self.digest  # type: ignore[index]
            raise forms.ValidationError(
                "Not saved: this was changed in another tab after you opened it. Save again to "
                "put your version in its place, or open the page afresh to see the other."
            )


def number(label: str, least: int, most: int, hint: str = "", **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=most, help_text=hint, **options
    )


def tick(label: str, hint: str = "") -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=hint, required=False)


class Prose(forms.CharField):
    def __init__(self, label: str, longest: int, rows: int, hint: str) -> None:
        widget = forms.Textarea({"rows": rows})
        super().__init__(
            label=label, max_length=longest, required=False, widget=widget, help_text=hint
        )

    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character, and sends it as two.
        return (super().to_python(value) or "").replace("\r\n", "\n")
