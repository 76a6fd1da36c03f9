"""Glory, news, and amendments to the world as it stands."""

from django import forms
from django.utils.text import capfirst

from campaign_site.reports.templatetags.wording import signed
from campaign_site.turns.between import take_step
from campaign_site.umpire.acts.act import CHOOSE, Act, Choices
from rules import amendments, view
from rules.contests.clash import ARMS
from rules.politics.ledger import Award
from rules.world.briefing import MOST_MEN
from rules.world.pieces import BOARDS

MOST_POINTS = 1_000_000
MOST_VALUE = 10_000
FIGURES = ("level", "move", *ARMS)
IN_THE_LEDGER = "It goes into the ledger, which everyone can read."


def not_nought(points: int) -> None:
    if not points:
        raise forms.ValidationError("Nought would change nothing.")


class AwardGlory(Act):
    title = button = "Award Glory"

    state = forms.ChoiceField(label="To")
    glory = forms.IntegerField(min_value=1, max_value=MOST_POINTS)

    def prepare(self) -> None:
        self.offer("state", [CHOOSE, *self.states])
        self.fields["reason"].help_text = IN_THE_LEDGER

    def rule(self) -> str:
        state, glory, reason = (self.cleaned_data[name] for name in ("state", "glory", "reason"))
        summary = f"{self.teller.name('state', state)} is awarded {glory:,} Glory."
        return self.amend(Award(state, glory, reason), summary)


class AmendScore(Act):
    title = button = "Amend the score"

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
        self.fields["reason"].help_text = IN_THE_LEDGER

    def rule(self) -> str:
        state, board, points = (self.cleaned_data[name] for name in ("state", "board", "points"))
        summary = f"{signed(points)} {board.title()} to {self.teller.name('state', state)}."
        said = amendments.AmendScore(state, board, points, self.cleaned_data["reason"])
        return self.amend(said, summary)


class AmendTreaty(Act):
    title = button = "Amend the treaty"
    lead = "No points move. A battle whose principals are no longer at war is called off."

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


def cantons(act: Act) -> Choices:
    """By name, each with its owner."""
    seen = act.visit.view
    owners = {canton: seen.states[owner].name for canton, owner in seen.owners.items()}
    return [
        (canton.id, f"{canton.name} ({owners.get(canton.id, 'unowned')})")
        for canton in sorted(seen.board.cantons.values(), key=lambda canton: canton.name)
        if canton.terrain != "impassable"
    ]


class AmendOwner(Act):
    title = button = "Change the owner"
    lead = "It brings no Glory, and a garrison changes hands as it stands."

    canton = forms.ChoiceField()
    owner = forms.ChoiceField(label="New owner", required=False)

    def prepare(self) -> None:
        self.offer("canton", [CHOOSE, *cantons(self)])
        self.offer("owner", [*self.states, ("", "Nobody")])
        self.fields["owner"].initial = self.states[0][0]
        self.fields["reason"].help_text = (
            "The old and new owners' sides can read it. For one of the "
            f"{self.visit.campaign.words['strongholds']}, or with no fog, everyone can."
        )

    def rule(self) -> str:
        said = self.cleaned_data
        return self.amend(amendments.AmendOwner(said["canton"], said["owner"] or None))


class AmendLegion(Act):
    lead = "No points move. With no men it is removed from the map."
    button = "Amend"
    exact = True

    canton = forms.ChoiceField(label="Stands at")
    men = forms.IntegerField(min_value=0, max_value=MOST_MEN)

    def prepare(self) -> None:
        self.legion = self.named("legion", self.visit.view.legions.items())
        self.title = f"Amend {self.legion.name}"
        self.offer("canton", cantons(self))
        for name in FIGURES:
            label = capfirst(self.visit.campaign.words.get(name, name))
            self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=MOST_VALUE)
        for name in ("canton", "men", *FIGURES):
            self.fields[name].initial = getattr(self.legion, name)
        self.fields[
            "reason"
        ].help_text = "Its own side can read it. If it is neutral or pinned, so can all who see it."

    def rule(self) -> str:
        legion, before = self.legion, self.sitting.world
        changes = {
            name: self.cleaned_data[name]
            for name in ("canton", "men", *FIGURES)
            if self.cleaned_data[name] != getattr(legion, name)
        }
        step = take_step(self.sitting, amendments.AmendLegion(legion.id, **changes))
        readers, event = step.dispatches[0]
        if readers is not None and (legion.pinned or not legion.state):
            places = {legion.canton, self.cleaned_data["canton"]}
            readers += tuple(s for s in before.states if places <= view(before, s).in_sight)
        return self.log(self.teller.sentences([event])[0], readers, step)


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
        self.log("News from the umpire.", self.cleaned_data["readers"] or None, heading="News")
        return "The news is announced."
