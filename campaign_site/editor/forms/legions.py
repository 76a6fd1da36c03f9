from typing import Any, NamedTuple

from django import forms
from msgspec.structs import asdict, replace

from campaign_site.cantons.liveries import NEUTRAL, Livery, liveries
from campaign_site.editor.changes import by_id, fresh_id, name_of, raised
from campaign_site.editor.forms.section import SectionForm, number
from campaign_site.forms import LongChoiceField
from rules.briefings.review import TRAY
from rules.contests.effects import ARMS
from rules.world.briefing import MOST_MEN, MOST_VALUE, Briefing, LegionPlan
from rules.world.ids import StateId
from rules.world.theme import themes


def value_names(briefing: Briefing) -> dict[str, str]:
    theme = themes().get(briefing.theme)
    return {value: theme.words[value] if theme else value.title() for value in ARMS}


class Army(NamedTuple):
    livery: Livery
    men: int
    # Each legion, with the names of its command and its canton.
    rows: list[tuple[LegionPlan, str, str]]


class NewLegionForm(SectionForm):
    name = forms.CharField(max_length=80)
    serves = forms.ChoiceField(label="State or command", required=False)
    men = number("Men", 1, MOST_MEN)

    def prepare(self) -> dict[str, Any]:
        choices = [
            (f"{n}:{state.id}", ": ".join(filter(None, (name_of(state), command))))
            for state in self.briefing.states
            for n, command in enumerate(state.commands or [""], 1)
        ]
        self.offer("serves", [*choices, ("", "Neutral")])
        return {"men": 10_000, "serves": choices[0][0] if choices else ""}

    def clean_serves(self) -> tuple[StateId | None, int]:
        command, _, state = self.cleaned_data["serves"].partition(":")
        return state or None, int(command or 1)

    def applied(self, said: dict[str, Any]) -> Briefing:
        legions, (state, command) = self.briefing.legions, said["serves"]
        legion = raised(fresh_id(said["name"], by_id(legions)), said["name"], state, said["men"])
        return replace(self.briefing, legions=(*legions, replace(legion, command=command)))

    def armies(self) -> list[Army]:
        """The legions that there are already, by state."""
        places = {canton.id: name_of(canton) for canton in self.briefing.cantons}
        commands = {s.id: dict(enumerate(s.commands, 1)) for s in self.briefing.states}
        armies = []
        for state, livery in [*liveries(self.briefing.states).items(), (None, NEUTRAL)]:
            legions = [legion for legion in self.briefing.legions if legion.state == state]
            led = commands.get(state or "", {})
            rows = [(x, led.get(x.command, ""), places.get(x.canton, "")) for x in legions]
            if rows:
                armies.append(Army(livery, sum(legion.men for legion in legions), rows))
        return armies

    def any_waiting(self) -> bool:
        return any(legion.canton == TRAY for legion in self.briefing.legions)


class LegionForm(NewLegionForm):
    canton = LongChoiceField(label="Starts in", required=False)
    ranged = number("", 0, MOST_VALUE)
    melee = number("", 0, MOST_VALUE)
    infernal = number("", 0, MOST_VALUE)
    level = number("Level", 0, MOST_VALUE, "Added to its roll for the advantage.")
    move = number("Move", 0, MOST_VALUE, "A plain canton costs 1, a rough one 2.")

    def prepare(self) -> dict[str, Any]:
        super().prepare()
        self.legion = legion = by_id(self.briefing.legions)[self.key]
        taken = {other.canton for other in self.briefing.legions} - {legion.canton}
        free = [(c.id, name_of(c)) for c in self.briefing.cantons if c.id not in taken]
        self.offer("canton", [(TRAY, "Not yet placed"), *sorted(free, key=lambda c: c[1])])
        for value, name in value_names(self.briefing).items():
            self.fields[value].label = f"{name} value"
        serves = f"{legion.command}:{legion.state}" if legion.state else ""
        return asdict(legion) | {"name": name_of(legion), "serves": serves}

    def applied(self, said: dict[str, Any]) -> Briefing:
        state, command = said.pop("serves")
        legion = replace(self.legion, state=state, command=command, **said)
        legions = by_id(self.briefing.legions) | {self.key: legion}
        return replace(self.briefing, legions=tuple(legions.values()))
