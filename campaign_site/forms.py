from collections.abc import Sequence
from html import escape
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.http import HttpRequest
from django.utils.safestring import SafeString

from campaign_site.widgets import MARKUP, select

Choices = Sequence[tuple[str, str]]


class Renderer(TemplatesSetting):
    """Every form on the site is laid out by the same two templates."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"

    def render(
        self, template_name: str, context: dict[str, Any], request: HttpRequest | None = None
    ) -> str:
        if write := MARKUP.get(template_name):
            return write(context["widget"])
        return super().render(template_name, context, request)


class LongSelect(forms.Widget):
    """For a flat list of thousands of plain names. Django would examine and describe each."""

    def __init__(self, attrs: dict[str, Any] | None = None, choices: Choices = ()) -> None:
        super().__init__(attrs)
        self.choices = choices

    def use_required_attribute(self, initial: object) -> bool:
        """HTML allows it only where the first option is a prompt."""
        return bool(self.choices) and not self.choices[0][0]

    def render(
        self, name: str, value: object, attrs: dict[str, Any] | None = None, renderer: object = None
    ) -> SafeString:
        options = [
            f'<option value="{escape(key)}"{" selected" * (key == value)}>{escape(label)}</option>'
            for key, label in self.choices
        ]
        return SafeString(select(name, self.build_attrs(self.attrs, attrs), "\n".join(options)))


class LongChoiceField(forms.ChoiceField):
    widget = LongSelect

    @property
    def choices(self) -> Choices:
        return self._choices

    @choices.setter
    def choices(self, choices: Choices) -> None:
        self._choices = self.widget.choices = choices
