"""How the states stand with each other: a rule, alliances, and the pairs that are exceptions."""

from collections import defaultdict
from itertools import combinations
from typing import Any, NamedTuple

from django import forms
from msgspec.structs import replace

from campaign_site.cantons.liveries import Livery, liveries
from campaign_site.editor.changes import PAIRS, name_of
from campaign_site.editor.forms.section import SectionForm, tick
from rules.world.briefing import Briefing

RELATIONS = {"war": "At war", "closed": "Closed borders", "peace": "At peace"}
PARTS = {"war": "wars", "closed": "closed", "peace": "peaces"}
EXCEPTIONS = [("", "As the rule"), *RELATIONS.items()]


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
    # New exceptions, between one state and any others.
    one = forms.ChoiceField(label="Between", required=False)
    others = forms.MultipleChoiceField(
        label="And each of", required=False, widget=forms.CheckboxSelectMultiple
    )
    start = forms.ChoiceField(label="They start", choices=EXCEPTIONS, required=False)
    never = tick("They may never ally")

    def prepare(self) -> dict[str, Any]:
        briefing = self.briefing
        self.seats = [state.id for state in briefing.states]
        self.pairs = {
            f"{i}_{j}": (a, b) for (i, a), (j, b) in combinations(enumerate(self.seats), 2)
        }
        states = [(state.id, name_of(state)) for state in briefing.states]
        self.offer("one", [("", "Choose a state…"), *states])
        self.offer("others", states)
        # The fields are named by seat, so a change of seats must count as a change.
        values = {"relation": briefing.settings.relation, "seats": self.seats}
        return values | self._prepare_sides() | self._prepare_exceptions()

    def _prepare_sides(self) -> dict[str, Any]:
        sides = [(str(n), f"Alliance {n}") for n in range(1, len(self.seats) // 2 + 1)]
        joined = {s: str(n) for n, side in enumerate(self.briefing.alliances, 1) for s in side}
        for seat, state in enumerate(self.briefing.states):
            self.fields[f"side_{seat}"] = forms.ChoiceField(
                label=name_of(state), choices=[("", "No alliance"), *sides], required=False
            )
        return {f"side_{seat}": joined.get(state, "") for seat, state in enumerate(self.seats)}

    def _prepare_exceptions(self) -> dict[str, Any]:
        listed = {part: set(map(frozenset, getattr(self.briefing, part))) for part in PAIRS}
        values: dict[str, Any] = {}
        for key, pair in self.pairs.items():
            relation = next((r for r, part in PARTS.items() if frozenset(pair) in listed[part]), "")
            never = frozenset(pair) in listed["never_allied"]
            if relation or never:
                values |= {f"relation_{key}": relation, f"never_{key}": never}
            # One that another tab has removed is still this tab's to put back.
            if relation or never or f"relation_{key}" in self.data:
                self.fields[f"relation_{key}"] = forms.ChoiceField(
                    choices=EXCEPTIONS, required=False
                )
                self.fields[f"never_{key}"] = tick("May never ally")
        return values

    def sides(self) -> list[forms.BoundField]:
        return [self[f"side_{seat}"] for seat in range(len(self.seats))]

    def rows(self) -> list[PairRow]:
        worn = liveries(self.briefing.states)
        return [
            PairRow(worn[a], worn[b], self[f"relation_{key}"], self[f"never_{key}"])
            for key, (a, b) in self.pairs.items()
            if f"never_{key}" in self.fields
        ]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        said = self.cleaned_data
        one, others, terms = said["one"], set(said["others"]), said["start"] or said["never"]
        if not (one or others or terms):
            return
        if not one:
            self.add_error("one", "Choose a state.")
        if not others - {one}:
            self.add_error("others", "Tick at least one other state.")
        if not terms:
            self.add_error("start", "Choose how they start, or tick that they may never ally.")

    def applied(self, said: dict[str, Any]) -> Briefing:
        sides = defaultdict(list)
        for seat, state in enumerate(self.seats):
            sides[said[f"side_{seat}"]].append(state)
        added = [{said["one"], other} for other in said["others"]]
        parts: dict[str, Any] = dict.fromkeys(PAIRS, ())
        for key, pair in self.pairs.items():
            is_added = set(pair) in added
            if relation := (is_added and said["start"]) or said.get(f"relation_{key}"):
                parts[PARTS[relation]] += (pair,)
            if (is_added and said["never"]) or said.get(f"never_{key}"):
                parts["never_allied"] += (pair,)
        return replace(
            self.briefing,
            settings=replace(self.briefing.settings, relation=said["relation"]),
            alliances=tuple(tuple(sides[side]) for side in sorted(sides) if side),
            **parts,
        )
