"""The umpire's forms: announcing a twist, sending its contenders to the table, and reporting."""

from typing import Any

from django import forms
from django.utils.text import capfirst

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.encounters.stories import Story, stories
from campaign_site.journal.visits import Visit
from campaign_site.reports.templatetags.wording import listed
from campaign_site.reports.wording import Teller
from campaign_site.rulings.forms import RulingForm
from campaign_site.rulings.log import log_ruling
from campaign_site.turns.between import take_step
from rules.contests.clash import ARMS
from rules.field.standoffs import ReportTwist, SendToTable, legions_of, most_losses
from rules.field.twists import AnnounceTwist, is_empty
from rules.world.briefing import MOST_MEN
from rules.world.play import Step as Move
from rules.world.play import witnessed

MOST_VALUE = 10_000
MOST_PRIZE = 1_000_000


class TwistRuling(RulingForm):
    template = "encounters/ruling.html"
    heading = ""
    lead = ""
    button = ""

    def step(self) -> Move:
        raise NotImplementedError

    def rule(self) -> str:
        """Takes the step and logs it for all to read. Gives the log's summary."""
        step = take_step(self.visit.sitting, self.step())
        teller = Teller(self.visit.campaign.words, self.visit.view)
        summary = " ".join(teller.sentences(witnessed(step.dispatches, None)))
        return log_ruling(self, summary, step=step, heading="Twist").summary


class AnnounceForm(TwistRuling):
    template = "encounters/announce.html"
    heading = "Announce a twist"
    button = "Announce it"

    title = forms.CharField(max_length=80)
    story = forms.CharField(max_length=2_000, required=False, widget=forms.Textarea({"rows": 4}))
    canton = forms.ChoiceField(
        label="Place",
        error_messages={"invalid_choice": "That canton is not empty. Choose another."},
    )
    prize = forms.IntegerField(label="Glory", min_value=0, max_value=MOST_PRIZE)
    last_turn = forms.IntegerField()
    neutrals = forms.CharField(label="The neutrals' name", max_length=80)
    men = forms.IntegerField(min_value=1, max_value=MOST_MEN)
    level = forms.IntegerField(min_value=0, max_value=MOST_VALUE)
    ranged = forms.IntegerField(min_value=0, max_value=MOST_VALUE)
    melee = forms.IntegerField(min_value=0, max_value=MOST_VALUE)
    infernal = forms.IntegerField(min_value=0, max_value=MOST_VALUE)

    def __init__(self, visit: Visit, data: Any, wanted: dict[str, str]) -> None:
        """`wanted` may name a ready `story`, and a `canton` and `prize` to start from."""
        view = visit.view
        self.stories, self.wanted = stories(), wanted
        initial = self.stories.get(wanted.get("story", ""), Story()).fitted(view)
        initial |= {key: wanted[key] for key in ("canton", "prize") if wanted.get(key)}
        super().__init__(visit, data, initial=initial)
        self.fields["last_turn"] = forms.IntegerField(
            min_value=view.turn, max_value=view.settings.final_turn
        )
        for arm in ARMS:
            self.fields[arm].label = capfirst(visit.campaign.words[arm])
        places = self.fields["canton"]
        assert isinstance(places, forms.ChoiceField)
        places.choices = [("", "Choose an empty canton…"), *self._places()]

    def _places(self) -> list[tuple[str, str]]:
        view, places = self.visit.view, []
        for canton in sorted(view.board.cantons.values(), key=lambda canton: canton.name):
            if is_empty(view, canton.id):
                owner = view.states.get(view.owners.get(canton.id, ""))
                places.append((canton.id, f"{canton.name} ({owner.name if owner else 'unowned'})"))
        return places

    def step(self) -> Move:
        said = self.cleaned_data | {"name": self.cleaned_data["neutrals"]}
        return AnnounceTwist(**{name: said[name] for name in AnnounceTwist.__struct_fields__})


class ContestRuling(TwistRuling):
    def __init__(self, visit: Visit, data: Any, twist_id: str) -> None:
        super().__init__(visit, data)
        twist = visit.view.twists.get(twist_id)
        if not twist or not twist.contest:
            raise RefusedError("Nobody is contending for that twist now.")
        self.twist, self.contest = twist, twist.contest


class TableForm(ContestRuling):
    heading = "Send the contenders to the table"
    lead = (
        "Their standoff stops. They fight one another and the neutrals with your own rules, "
        "and you report the winners and losses."
    )
    button = "Send them"

    def step(self) -> Move:
        return SendToTable(self.twist.canton)


class ReportForm(ContestRuling):
    heading = "Report the fight for a twist"
    lead = "Losses score as a battle's do, each side's enemy being all the others."
    button = "Enter the result"

    def __init__(self, visit: Visit, data: Any, twist_id: str) -> None:
        super().__init__(visit, data, twist_id)
        view, seats = visit.view, self.contest.seats
        self.fields["winners"] = forms.MultipleChoiceField(
            choices=[(s, listed(view.states[c.state].name for c in seats[s])) for s in seats],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text="They share the prize. With none, the neutrals have held.",
        )
        present = [*legions_of(view, tuple(self.contest.contenders)), view.legions[twist_id]]
        self.losers = {f"lost_{legion.id}": legion for legion in present}
        for name, legion in self.losers.items():
            self.fields[name] = forms.IntegerField(
                label=f"Men lost by {legion.name}",
                help_text=f"Of {legion.men:,}",
                initial=0,
                min_value=0,
                max_value=most_losses(legion),
            )
        self.fields["reason"] = self.fields.pop("reason")

    def step(self) -> Move:
        losses = {legion.id: self.cleaned_data[name] for name, legion in self.losers.items()}
        return ReportTwist(self.twist.canton, tuple(self.cleaned_data["winners"]), losses)
