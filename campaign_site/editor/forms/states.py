import re
from typing import Any

from django import forms
from django.utils.html import format_html
from msgspec.structs import asdict, replace

from campaign_site.cantons.liveries import EMBLEMS, liveries
from campaign_site.cantons.templatetags.maps import icon
from campaign_site.editor.changes import by_id, name_of, with_state
from campaign_site.editor.forms.section import Prose, SectionForm, number
from campaign_site.imports.words import LONGEST_NAME, identity, quoted
from rules.world.briefing import MOST_COMMANDS, MOST_POINTS, MOST_STATES, Briefing


def _names(text: str, between: str, most: int) -> list[str]:
    names = [name for part in re.split(between, text) if (name := " ".join(part.split()))]
    if len(names) > most:
        raise forms.ValidationError(f"Give {most} names at most.")
    for name in names:
        if len(name) > LONGEST_NAME:
            raise forms.ValidationError(f"{quoted(name)} is over {LONGEST_NAME} characters.")
    return names


class NewStatesForm(SectionForm):
    names = forms.CharField(
        label="New states",
        max_length=2_000,
        help_text="With commas between them, such as “France, Prussia”.",
    )

    def prepare(self) -> dict[str, Any]:
        return {}

    def clean_names(self) -> list[str]:
        return _names(self.cleaned_data["names"], "[,;]", MOST_STATES)

    def applied(self, said: dict[str, Any]) -> Briefing:
        briefing = self.briefing
        for name in said["names"]:
            if identity(name) not in {identity(name_of(state)) for state in briefing.states}:
                briefing = with_state(briefing, name)
        return briefing


class StateForm(SectionForm):
    name = forms.CharField(max_length=80)
    colour = forms.RegexField(r"\A#[0-9a-fA-F]{6}\Z", widget=forms.ColorInput)
    emblem = forms.ChoiceField(
        widget=forms.RadioSelect,
        choices=lambda: [(e, format_html("{} {}", icon(e), e.title())) for e in EMBLEMS],
    )
    military = number("Military points", -MOST_POINTS, MOST_POINTS)
    political = number("Political points", -MOST_POINTS, MOST_POINTS, "These pay for diplomacy.")
    glory = number("Glory points", -MOST_POINTS, MOST_POINTS)
    commands = Prose(
        "Commands",
        2_000,
        3,
        "To share the state among several players, name one command on each line. The first "
        "conducts diplomacy. Leave it empty for one player.",
    )
    story = Prose("Story", 2_000, 4, "Shown beside its seat when players choose.")

    def prepare(self) -> dict[str, Any]:
        self.state = state = by_id(self.briefing.states)[self.key]
        livery = liveries(self.briefing.states)[self.key]
        lines = (name or f"Command {n}" for n, name in enumerate(state.commands, 1))
        return asdict(state) | asdict(livery) | {"commands": "\n".join(lines), "hatch": None}

    def clean_commands(self) -> tuple[str, ...]:
        names = _names(self.cleaned_data["commands"], "\n", MOST_COMMANDS)
        if len(set(names)) < len(names):
            raise forms.ValidationError("Give each command a name of its own.")
        return tuple(names)

    def applied(self, said: dict[str, Any]) -> Briefing:
        states = by_id(self.briefing.states) | {self.key: replace(self.state, **said)}
        numbers = _renumbered(self.state.commands, said["commands"])
        legions = tuple(
            replace(x, command=numbers.get(x.command, 1)) if x.state == self.key else x
            for x in self.briefing.legions
        )
        return replace(self.briefing, states=tuple(states.values()), legions=legions)


def _renumbered(old: tuple[str, ...], new: tuple[str, ...]) -> dict[int, int]:
    """Legions follow a command that is moved, and stay with one that is renamed."""
    gone = [n for n, name in enumerate(old, 1) if name not in new]
    come = [n for n, name in enumerate(new, 1) if name not in old]
    kept = {n: new.index(name) + 1 for n, name in enumerate(old, 1) if name in new}
    return kept | dict(zip(gone, come, strict=False))
