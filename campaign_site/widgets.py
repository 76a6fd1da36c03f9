"""The markup of a form's controls. Django's own takes three to five templates for each."""

from collections.abc import Callable, Mapping
from html import escape
from typing import Any

from django.utils.safestring import SafeData

# As `Widget.get_context` describes a control, or one of its options.
Control = Mapping[str, Any]


def _text(value: object) -> str:
    text = str(value)
    return text if isinstance(text, SafeData) else escape(text)


def _attributes(attributes: Mapping[str, object]) -> str:
    return "".join(
        f" {name}" if value is True else f' {name}="{_text(value)}"'
        for name, value in attributes.items()
        if value is not False
    )


def _input(control: Control) -> str:
    given = {key: control[key] for key in ("type", "name", "value")}
    basics = {key: str(value) for key, value in given.items() if value is not None}
    return f"<input{_attributes(basics | control['attrs'])}>"


def _option(option: Control) -> str:
    more = _attributes(option["attrs"]) if option["attrs"] else ""
    return f'<option value="{_text(option["value"])}"{more}>{_text(option["label"])}</option>'


def select(name: str, attributes: Mapping[str, object], options: str) -> str:
    return f"<select{_attributes({'name': name, **attributes})}>\n{options}\n</select>"


def _select(control: Control) -> str:
    lines = []
    # An option of no group is a nameless group of one.
    for group, members, _ in control["optgroups"]:
        markup = "\n".join(map(_option, members))
        label = _attributes({"label": group}) if group else ""
        lines.append(f"<optgroup{label}>{markup}</optgroup>" if group else markup)
    return select(control["name"], control["attrs"], "\n".join(lines))


def _tick(option: Control) -> str:
    target = _attributes({"for": option["attrs"].get("id", False)})
    label = _text(option["label"])
    return f"<div><label{target}>{_input(option)} {label}</label></div>"


def _ticks(control: Control) -> str:
    lines = []
    for group, members, _ in control["optgroups"]:
        markup = "\n".join(map(_tick, members))
        lines.append(f"<div><label>{_text(group)}</label>{markup}</div>" if group else markup)
    outer = _attributes({key: control["attrs"].get(key) or False for key in ("id", "class")})
    return "\n".join((f"<div{outer}>", *lines, "</div>"))


_INPUTS = ("checkbox", "color", "email", "hidden", "number", "password", "text", "url")
_BY_KIND = dict.fromkeys(_INPUTS, _input) | {
    "select": _select,
    "radio": _ticks,
    "checkbox_select": _ticks,
}
# By the template that each stands in for.
MARKUP: dict[str, Callable[[Control], str]] = {
    f"django/forms/widgets/{kind}.html": write for kind, write in _BY_KIND.items()
}
