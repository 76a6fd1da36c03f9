"""The umpire's forms: announcing a twist, sending its contenders to the table, and reporting."""

from django import forms

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.encounters.stories import Story, stories
from campaign_site.forms import LongChoiceField
from campaign_site.judging.act import Act
from campaign_site.reports.templatetags.wording import listed
from campaign_site.reports.wording import Teller
from campaign_site.turns.between import take_step
from rules.contests.clash import ARMS
from rules.field.standoffs import ReportTwist, SendToTable, legions_of, most_losses
from rules.field.twists import AnnounceTwist
from rules.world.briefing import MOST_MEN, MOST_POINTS
from rules.world.play import Step as Move
from rules.world.play import witnessed


class TwistRuling(Act):
    home = "encounters:list"

    def step(self) -> Move:
        raise NotImplementedError

    def rule(self) -> str:
        """Takes the step and logs it for all to read. Gives the log's summary."""
        step = take_step(self.visit.sitting, self.step())
        teller = Teller(self.visit.campaign.words, self.visit.view)
        summary = " ".join(teller.sentences(witnessed(step.dispatches, None)))
        return self.log(summary, step=step, heading="Twist")


class AnnounceForm(TwistRuling):
    template = "encounters/announce.html"
    title = "Announce a twist"
    button = "Announce it"
    on_map = True

    story = forms.CharField(max_length=2_000, required=False, widget=forms.Textarea({"rows": 4}))
    canton = LongChoiceField(
        label="Place",
        error_messages={"invalid_choice": "That canton is not empty. Choose another."},
    )
    prize = forms.IntegerField(label="Glory", min_value=0, max_value=MOST_POINTS)
    last_turn = forms.IntegerField()
    neutrals = forms.CharField(label="The neutrals' name", max_length=80)
    men = forms.IntegerField(min_value=1, max_value=MOST_MEN)

    def prepare(self) -> None:
        """Its URL may name a ready `story`, and a `canton` and `prize` to start from."""
        view, self.stories = self.visit.view, stories()
        self.wanted = {key: self.about.get(key, "") for key in ("story", "canton", "prize")}
        fitted = self.stories.get(self.wanted["story"], Story()).fitted(view)
        asked = {key: self.wanted[key] for key in ("canton", "prize") if self.wanted[key]}
        self.initial = fitted | asked | dict(self.initial)
        self.fields["title"] = forms.CharField(max_length=80)
        self.order_fields(["title"])
        self.fields["last_turn"] = forms.IntegerField(
            min_value=view.turn, max_value=view.settings.final_turn
        )
        self.ask_values("level", *ARMS)
        self.offer("canton", [("", "Choose an empty canton…"), *self.cantons(empty=True)])

    def step(self) -> Move:
        said = self.cleaned_data | {"name": self.cleaned_data["neutrals"]}
        return AnnounceTwist(**{name: said[name] for name in AnnounceTwist.__struct_fields__})


class ContestRuling(TwistRuling):
    def prepare(self) -> None:
        twist = self.visit.view.twists.get(self.about["key"])
        if not twist or not twist.contest:
            raise RefusedError("Nobody is contending for that twist now.")
        self.twist, self.contest = twist, twist.contest
        self.lead = f"{twist.title}. {self.lead}"


class TableForm(ContestRuling):
    title = "Send the contenders to the table"
    lead = (
        "Their standoff stops. They fight one another and the neutrals with your own rules, "
        "and you report the winners and losses."
    )
    button = "Send them"

    def step(self) -> Move:
        return SendToTable(self.twist.canton)


class ReportForm(ContestRuling):
    title = "Report the fight for a twist"
    lead = "Losses score as a battle's do, each side's enemy being all the others."
    button = "Enter the result"

    def prepare(self) -> None:
        super().prepare()
        view, seats = self.visit.view, self.contest.seats
        self.fields["winners"] = forms.MultipleChoiceField(
            choices=[(s, listed(view.states[c.state].name for c in seats[s])) for s in seats],
            required=False,
            widget=forms.CheckboxSelectMultiple,
            help_text="They share the prize. With none, the neutrals have held.",
        )
        present = [*legions_of(view, tuple(self.contest.contenders)), view.legions[self.twist.id]]
        self.losers = {f"lost_{legion.id}": legion for legion in present}
        for name, legion in self.losers.items():
            self.fields[name] = forms.IntegerField(
                label=f"Men lost by {legion.name}",
                help_text=f"Of {legion.men:,}",
                initial=0,
                min_value=0,
                max_value=most_losses(legion),
            )

    def step(self) -> Move:
        losses = {legion.id: self.cleaned_data[name] for name, legion in self.losers.items()}
        return ReportTwist(self.twist.canton, tuple(self.cleaned_data["winners"]), losses)
