"""The states, and how they stand with each other."""

import re
from collections import defaultdict
from itertools import combinations
from typing import Any, NamedTuple

from django import forms
from django.utils.html import format_html
from msgspec.structs import asdict, replace

from campaign_site.cantons.liveries import EMBLEMS, Livery, liveries
from campaign_site.cantons.templatetags.maps import icon
from campaign_site.editor.changes import PAIRS, by_id, name_of, with_state
from campaign_site.editor.forms.section import Prose, SectionForm, number, tick
from campaign_site.imports.words import LONGEST_NAME, identity, quoted
from rules.world.briefing import MOST_COMMANDS, MOST_POINTS, MOST_STATES, Briefing

RELATIONS = {"war": "At war", "closed": "Closed borders", "peace": "At peace"}
PARTS = {"war": "wars", "closed": "closed", "peace": "peaces"}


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


class PairRow(NamedTuple):
    first: Livery
    second: Livery
    relation: forms.BoundField
    never: forms.BoundField


class TreatiesForm(SectionForm):
    relation = forms.ChoiceField(
        label="As a rule, states start",
        choices=list(RELATIONS.items()),
        help_text="At peace they may march through each other’s land. With closed borders they "
        "neither pass nor fight. Allies are at peace.",
    )

    def prepare(self) -> dict[str, Any]:
        briefing = self.briefing
        self.seats = [state.id for state in briefing.states]
        self.pairs = {
            f"{i}_{j}": (a, b) for (i, a), (j, b) in combinations(enumerate(self.seats), 2)
        }
        # The fields are named by seat, so a change of seats must count as a change.
        values: dict[str, Any] = {"relation": briefing.settings.relation, "seats": self.seats}
        sides = [(str(n), f"Alliance {n}") for n in range(1, len(self.seats) // 2 + 1)]
        joined = {s: str(n) for n, side in enumerate(briefing.alliances, 1) for s in side}
        for seat, state in enumerate(briefing.states):
            self.fields[f"side_{seat}"] = forms.ChoiceField(
                label=name_of(state), choices=[("", "No alliance"), *sides], required=False
            )
            values[f"side_{seat}"] = joined.get(state.id, "")
        listed = {part: set(map(frozenset, getattr(briefing, part))) for part in PAIRS}
        for key, pair in self.pairs.items():
            self.fields[f"relation_{key}"] = forms.ChoiceField(
                choices=[("", "As the rule"), *RELATIONS.items()], required=False
            )
            self.fields[f"never_{key}"] = tick("May never ally")
            standing = (r for r, part in PARTS.items() if frozenset(pair) in listed[part])
            values[f"relation_{key}"] = next(standing, "")
            values[f"never_{key}"] = frozenset(pair) in listed["never_allied"]
        return values

    def sides(self) -> list[forms.BoundField]:
        return [self[f"side_{seat}"] for seat in range(len(self.seats))]

    def rows(self) -> list[PairRow]:
        worn = liveries(self.briefing.states)
        return [
            PairRow(worn[a], worn[b], self[f"relation_{key}"], self[f"never_{key}"])
            for key, (a, b) in self.pairs.items()
        ]

    def applied(self, said: dict[str, Any]) -> Briefing:
        sides = defaultdict(list)
        for seat, state in enumerate(self.seats):
            sides[said[f"side_{seat}"]].append(state)
        pairs = self.pairs.items()
        return replace(
            self.briefing,
            settings=replace(self.briefing.settings, relation=said["relation"]),
            alliances=tuple(tuple(sides[side]) for side in sorted(sides) if side),
            never_allied=tuple(pair for key, pair in pairs if said[f"never_{key}"]),
            **{
                part: tuple(pair for key, pair in pairs if said[f"relation_{key}"] == relation)
                for relation, part in PARTS.items()
            },
        )
