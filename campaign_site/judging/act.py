from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

from django import forms
from django.utils.text import capfirst

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.visits import Visit
from campaign_site.reports.wording import Teller
from campaign_site.rulings.forms import RulingForm
from campaign_site.rulings.log import log_ruling
from campaign_site.states.models import Seat
from campaign_site.turns.between import take_step
from rules.world.briefing import MOST_VALUE
from rules.world.play import Step as Move

T = TypeVar("T")

Choices = list[tuple[Any, str]]
CHOOSE = ("", "Choose…")


class Act(RulingForm):
    """A ruling's own page. `about` is what its URL says, which may name what it concerns."""

    title = ""
    lead = ""
    button = ""
    template = "judging/act.html"
    # Whether only an umpire with no seat may use it.
    secret = True
    # Whether what it shows rests on the latest step, so that any other makes it stale.
    exact = False
    grave = False
    # Whether it may be used while the players are still gathering.
    before_start = False
    # Whether its `canton` can be chosen by tapping the map.
    on_map = False
    # Who can read its reason.
    readership = "Everyone can read it."
    # The route that it returns to.
    home = "umpire:console"

    head = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, visit: Visit, about: Mapping[str, Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(visit, *args, **kwargs)
        self.about = about
        self.sitting = visit.sitting
        self.teller = Teller(visit.campaign.words, visit.view)
        self.fields["head"].initial = visit.turn.head.number if self.exact else None
        self.fields["reason"].help_text = self.readership
        self.prepare()
        self.fields["reason"] = self.fields.pop("reason")

    def prepare(self) -> None:
        """Fits the fields to the campaign."""

    def rule(self) -> str | None:
        """Does it, under the lock, and says what it did; None if it must be confirmed first."""
        raise NotImplementedError

    @property
    def next_url(self) -> str:
        return self.back_url

    @property
    def back_url(self) -> str:
        gathering = self.visit.campaign.is_gathering
        return self.visit.url("lobby:gathering" if gathering else self.home)

    @property
    def is_stale(self) -> bool:
        turn = self.visit.turn
        moved_on = self.exact and self.data.get("head") != str(turn.head.number)
        return moved_on or self.data.get("turn") != str(turn.pk)

    def offer(self, name: str, choices: Choices) -> None:
        chooser = self.fields[name]
        assert isinstance(chooser, forms.ChoiceField)
        chooser.choices = choices

    def named(self, parameter: str, among: Iterable[tuple[object, T]]) -> T:
        for key, subject in among:
            if str(key) == self.about.get(parameter):
                return subject
        raise RefusedError(f"That {parameter} is not there to be ruled on.")

    @property
    def seat(self) -> Seat:
        return self.named("seat", ((seat.pk, seat) for seat in self.sitting.seats))

    @property
    def states(self) -> Choices:
        return [(key, state.name) for key, state in self.visit.view.states.items() if not state.out]

    def cantons(self, *, empty: bool = False) -> Choices:
        """The passable ones by name, each with its owner."""
        seen = self.visit.view
        owners = {canton: seen.states[owner].name for canton, owner in seen.owners.items()}
        return [
            (canton.id, f"{canton.name} ({owners.get(canton.id, 'unowned')})")
            for canton in sorted(seen.board.cantons.values(), key=lambda canton: canton.name)
            if canton.terrain != "impassable" and not (empty and seen.at(canton.id))
        ]

    def ask_values(self, *names: str) -> None:
        """Adds a field for each of a legion's figures, in the theme's words."""
        for name in names:
            label = capfirst(self.visit.campaign.words.get(name, name))
            self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=MOST_VALUE)

    def log(self, summary: str, *args: Any, **kwargs: Any) -> str:
        return log_ruling(self, summary, *args, **kwargs).summary

    def amend(self, said: Move, summary: str = "") -> str:
        """Takes a step. Its first event is the summary, and that event's witnesses the readers."""
        step = take_step(self.sitting, said)
        witnesses, event = step.dispatches[0]
        return self.log(summary or self.teller.sentences([event])[0], witnesses, step)
