"""A list's options. Django renders two templates for each, and a map can have thousands."""

from html import escape
from typing import Any

from django import template
from django.forms.utils import flatatt
from django.utils.safestring import SafeData, SafeString

register = template.Library()

Option = dict[str, Any]


@register.filter
def options(groups: list[tuple[str | None, list[Option], int]]) -> SafeString:
    """From `ChoiceWidget.optgroups`, in which an option of no group is a nameless group of one."""
    lines = []
    for name, members, _ in groups:
        markup = "\n".join(map(_option, members))
        lines.append(
            f'<optgroup label="{escape(str(name))}">{markup}</optgroup>' if name else markup
        )
    return SafeString("\n".join(lines))


def _option(option: Option) -> str:
    attributes = flatatt(option["attrs"]) if option["attrs"] else ""
    label = option["label"]
    label = label if isinstance(label, SafeData) else escape(str(label))
    return f'<option value="{escape(str(option["value"]))}"{attributes}>{label}</option>'
