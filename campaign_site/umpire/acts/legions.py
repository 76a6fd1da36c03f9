"""Raising a legion, amending one, and giving one to another command."""

from statistics import median_low

from django import forms

from campaign_site.forms import LongChoiceField
from campaign_site.journal.models import Step
from campaign_site.judging.act import CHOOSE, Act
from campaign_site.turns.between import take_step
from rules import amendments, view
from rules.contests.clash import ARMS
from rules.world.briefing import MOST_MEN
from rules.world.ids import CantonId, StateId
from rules.world.position import World

FIGURES = ("level", "move", *ARMS)
UNREADY = "Players who can see it will have to press Ready again."
NEUTRAL = "neutral"


def onlookers(world: World, places: set[CantonId]) -> tuple[StateId, ...]:
    return tuple(state for state in world.states if places <= view(world, state).in_sight)


class LegionAct(Act):
    on_map = True

    def tell(self, step: Step, also: tuple[StateId, ...]) -> str:
        """Logs it for the legion's side, and for some others."""
        readers, event = step.dispatches[0]
        summary = self.teller.sentences([event])[0]
        return self.log(summary, None if readers is None else readers + also, step)


class RaiseLegion(LegionAct):
    lead = f"Reinforcements take the field at once, and can march this turn. {UNREADY}"
    button = "Raise it"
    readership = "Its own side can read it. If it is neutral, so can all who see it."

    name = forms.CharField(max_length=80)
    serves = forms.ChoiceField(label="Serves")
    canton = LongChoiceField(
        label="Arrives at",
        error_messages={"invalid_choice": "That canton is not empty. Choose another."},
    )
    men = forms.IntegerField(min_value=1, max_value=MOST_MEN)

    def prepare(self) -> None:
        seen = self.visit.view
        self.title = f"Raise a {self.visit.campaign.words['legion']}"
        in_play = (seat for seat in self.sitting.seats if not seen.states[seat.state.key].out)
        self.commands = {str(seat.pk): seat for seat in in_play}
        self.offer(
            "serves",
            [
                CHOOSE,
                *((k, str(s)) for k, s in self.commands.items()),
                (NEUTRAL, "Nobody: it is neutral"),
            ],
        )
        self.offer("canton", [CHOOSE, *self.cantons(empty=True)])
        self.fields["canton"].initial = self.about.get("canton")
        self.ask_values(*FIGURES)
        # It starts as a middling one of those on the map.
        for name in ("men", *FIGURES) if seen.legions else ():
            self.fields[name].initial = median_low(getattr(x, name) for x in seen.legions.values())

    def rule(self) -> str:
        said, before = self.cleaned_data, self.sitting.world
        seat = self.commands.get(said["serves"])
        raising = amendments.RaiseLegion(
            state=seat.state.key if seat else None,
            command=seat.number if seat else 1,
            **{name: said[name] for name in ("canton", "name", "men", *FIGURES)},
        )
        step = take_step(self.sitting, raising)
        return self.tell(step, () if seat else onlookers(before, {said["canton"]}))


class AmendLegion(LegionAct):
    lead = f"No points move. With no men it is removed from the map. {UNREADY}"
    button = "Amend"
    readership = "Its own side can read it. If it is neutral or pinned, so can all who see it."
    exact = True

    canton = LongChoiceField(label="Stands at")
    men = forms.IntegerField(min_value=0, max_value=MOST_MEN)

    def prepare(self) -> None:
        self.legion = self.named("legion", self.visit.view.legions.items())
        self.title = f"Amend {self.legion.name}"
        if self.legion.pinned:
            self.lead = "It is pinned in a battle, so you can change its figures but not its place."
        self.offer("canton", self.cantons())
        self.ask_values(*FIGURES)
        for name in ("canton", "men", *FIGURES):
            self.fields[name].initial = getattr(self.legion, name)

    def rule(self) -> str:
        legion, before = self.legion, self.sitting.world
        changes = {
            name: self.cleaned_data[name]
            for name in ("canton", "men", *FIGURES)
            if self.cleaned_data[name] != getattr(legion, name)
        }
        step = take_step(self.sitting, amendments.AmendLegion(legion.id, **changes))
        places = {legion.canton, self.cleaned_data["canton"]}
        return self.tell(
            step, onlookers(before, places) if legion.pinned or not legion.state else ()
        )


class TransferLegion(Act):
    lead = "Any order that its present command has given it will fail."
    button = "Transfer it"
    readership = "Its own state can read it."
    exact = True

    command = forms.TypedChoiceField(label="To", coerce=int, widget=forms.RadioSelect)

    def prepare(self) -> None:
        states_own = ((key, x) for key, x in self.visit.view.legions.items() if x.state)
        self.legion = legion = self.named("legion", states_own)
        self.title = f"Transfer {legion.name} to another command"
        self.seats = {s.number: s for s in self.sitting.seats if s.state.key == legion.state}
        self.offer("command", [(n, str(s)) for n, s in self.seats.items() if n != legion.command])

    def rule(self) -> str:
        command = self.cleaned_data["command"]
        summary = f"{self.legion.name} passes to {self.seats[command]}."
        return self.amend(amendments.TransferLegion(self.legion.id, command), summary)
