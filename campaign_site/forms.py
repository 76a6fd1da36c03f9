from typing import Any

from django.forms import Select
from django.forms.renderers import TemplatesSetting


class Renderer(TemplatesSetting):
    """Every form on the site is laid out by the same two templates."""

    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class LongSelect(Select):
    """For a flat list of thousands, whose options need none of the context that Django builds."""

    def optgroups(self, name: str, value: list[str], attrs: object = None) -> list[Any]:
        chosen = {"selected": True}
        options = [
            {"value": key, "label": label, "attrs": key in value and chosen}
            for key, label in self.choices
        ]
        return [(None, options, 0)]
