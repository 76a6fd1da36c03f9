"""Glory, news, and amendments to the world as it stands."""

from django import forms

from campaign_site.forms import LongChoiceField
from campaign_site.judging.act import CHOOSE, Act
from campaign_site.reports.templatetags.wording import signed
from campaign_site.rulings.models import Ruling
from rules import amendments
from rules.politics.ledger import Award
from rules.world.briefing import MOST_POINTS
from rules.world.pieces import BOARDS

MOST_TURNS = 10_000
IN_THE_LEDGER = "It goes into the ledger, which everyone can read."


def not_nought(points: int) -> None:
    if not points:
        raise forms.ValidationError("Nought would change nothing.")


class AwardGlory(Act):
    title = button = "Award Glory"
    readership = IN_THE_LEDGER

    state = forms.ChoiceField(label="To")
    glory = forms.IntegerField(min_value=1, max_value=MOST_POINTS)

    def prepare(self) -> None:
        self.offer("state", [CHOOSE, *self.states])

    def rule(self) -> str:
        state, glory, reason = (self.cleaned_data[name] for name in ("state", "glory", "reason"))
        summary = f"{self.teller.name('state', state)} is awarded {glory:,} Glory."
        return self.amend(Award(state, glory, reason), summary)


class AmendScore(Act):
    title = button = "Amend the score"
    readership = IN_THE_LEDGER

    state = forms.ChoiceField()
    board = forms.ChoiceField(choices=[(board, board.title()) for board in BOARDS])
    points = forms.IntegerField(
        label="Points to add",
        min_value=-MOST_POINTS,
        max_value=MOST_POINTS,
        validators=[not_nought],
        help_text="A minus sign takes them away.",
    )

    def prepare(self) -> None:
        self.offer("state", [CHOOSE, *self.states])

    def rule(self) -> str:
        state, board, points = (self.cleaned_data[name] for name in ("state", "board", "points"))
        summary = f"{signed(points)} {board.title()} to {self.teller.name('state', state)}."
        said = amendments.AmendScore(state, board, points, self.cleaned_data["reason"])
        return self.amend(said, summary)


class AmendTreaty(Act):
    title = button = "Amend the treaty"
    lead = "No points move. If the two are no longer at war, a battle between them is called off."

    state = forms.ChoiceField(help_text="If the two are allies now, this one leaves the alliance.")
    other = forms.ChoiceField(label="And")
    standing = forms.ChoiceField(
        label="Are to be",
        widget=forms.RadioSelect,
        choices=[
            ("war", "At war"),
            ("closed", "Behind closed borders"),
            ("peace", "At peace"),
            ("allied", "Allies, with any allies that either has"),
        ],
    )

    def prepare(self) -> None:
        self.offer("state", [CHOOSE, *self.states])
        self.offer("other", [CHOOSE, *self.states])

    def rule(self) -> str:
        said = self.cleaned_data
        return self.amend(amendments.AmendTreaty(said["state"], said["other"], said["standing"]))


class AmendOwner(Act):
    title = button = "Change the owner"
    lead = "It brings no Glory, and a garrison changes hands as it stands."
    on_map = True

    canton = LongChoiceField()
    owner = forms.ChoiceField(label="New owner", required=False)

    def prepare(self) -> None:
        self.offer("canton", [CHOOSE, *self.cantons()])
        self.fields["canton"].initial = self.about.get("canton")
        self.offer("owner", [*self.states, ("", "Nobody")])
        self.fields["owner"].initial = self.states[0][0]
        self.fields["reason"].help_text = (
            "The old and new owners' sides can read it. For one of the "
            f"{self.visit.campaign.words['strongholds']}, or with no fog, everyone can."
        )

    def rule(self) -> str:
        said = self.cleaned_data
        return self.amend(amendments.AmendOwner(said["canton"], said["owner"] or None))


class AmendEnding(Act):
    title = button = "Change the last turn"
    lead = (
        "To finish with this turn, make it the last and allow no extra turns. "
        "The dice then settle any battle that is still open when it closes."
    )

    def prepare(self) -> None:
        view = self.visit.view
        self.fields["last_turn"] = forms.IntegerField(
            min_value=view.turn,
            max_value=MOST_TURNS,
            initial=max(view.turn, view.settings.last_turn),
            help_text=f"This is turn {view.turn}. Victory is checked from the last turn on.",
        )
        self.fields["overtime"] = forms.IntegerField(
            label="Extra turns if nobody has won",
            min_value=0,
            max_value=MOST_TURNS,
            initial=view.settings.final_turn - self.fields["last_turn"].initial,
            help_text="After those the campaign is drawn.",
        )

    def rule(self) -> str:
        said = self.cleaned_data
        return self.amend(amendments.AmendEnding(said["last_turn"], said["overtime"]))


class Announce(Act):
    title = "Announce news"
    button = "Announce"
    lead = "It is mailed, logged, and printed with each reader's report."

    readers = forms.MultipleChoiceField(
        label="Only to",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="Tick none to tell everyone.",
    )

    def prepare(self) -> None:
        self.offer("readers", self.states)
        news = self.fields["reason"]
        news.label, news.help_text, news.widget.attrs["rows"] = "The news", "", 6

    def rule(self) -> str:
        self.log("News from the umpire.", self.cleaned_data["readers"] or None, heading=Ruling.NEWS)
        return "The news is announced."
