"""Undoing steps, and amending a battle report that has counted."""

from django import forms
from django.utils.text import capfirst, get_text_list

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.models import Step
from campaign_site.journal.sitting import Sitting
from campaign_site.judging.act import Act
from campaign_site.reports.wording import Teller
from campaign_site.rulings.models import Ruling
from campaign_site.umpire.undoing import Branch, amending, describe, graft, undoing, upsets
from rules.codec import decode_step, encode
from rules.field.engagements import Report, engagement_for
from rules.field.ground import refuges
from rules.world.pieces import BOARDS
from rules.world.play import IllegalStepError

FURTHEST_BACK = 30


class Correction(Act):
    exact = grave = True

    def correct(self, branch: Branch, summary: str) -> str:
        notes = graft(branch)
        return self.log(summary, heading="Correction", notes=notes)


class UndoSteps(Correction):
    title = button = "Undo"
    lead = (
        "The map, boards and reports go back, and everyone is told. The restored turn opens with "
        "a fresh deadline and its orders as they were given; orders for later turns are set aside. "
        "The dice will fall as they did, and players cannot unsee what they have read."
    )

    first = forms.TypedChoiceField(
        label="Undo this, and all above it", coerce=int, widget=forms.RadioSelect
    )

    def prepare(self) -> None:
        steps = self.sitting.live_steps.exclude(kind__in=("opening", "undo"))
        self.steps = list(steps.defer("snapshot", "events").reverse()[:FURTHEST_BACK])
        if not self.steps:
            raise RefusedError("Nothing has happened yet that could be undone.")
        ruled = dict(Ruling.objects.filter(step__in=self.steps).values_list("step", "summary"))
        choices = [
            (step.number, f"{capfirst(describe(step, self.teller))}. {ruled.get(step.pk, '')}")
            for step in self.steps
        ]
        self.offer("first", choices)
        self.fields["first"].initial = self.steps[0].number

    def rule(self) -> str:
        undone = [step for step in self.steps if step.number >= self.cleaned_data["first"]]
        told = get_text_list([describe(step, self.teller) for step in reversed(undone)], "and")
        summary = f"Undone: {told}. Turn {undone[-1].turn} is open afresh."
        return self.correct(undoing(self.sitting, undone[-1]), summary)


def counted_reports(sitting: Sitting) -> list[Step]:
    return list(sitting.live_steps.filter(kind="report").defer("snapshot", "events").reverse())


class AmendReport(Correction):
    lead = (
        "The battle is scored afresh, and every later step is taken again on the same dice. "
        "You will see what that changes before anything is done."
    )
    template = "umpire/amend_report.html"

    winner = forms.ChoiceField(widget=forms.RadioSelect)

    def prepare(self) -> None:
        self.step = self.named("report", ((s.number, s) for s in counted_reports(self.sitting)))
        assert self.step.parent
        world, report = self.sitting.world_after(self.step.parent), decode_step(self.step.input)
        assert isinstance(report, Report)
        self.report, self.teller = report, Teller(self.teller.words, world, self.visit.view)
        self.title = f"Amend the report of {world.board[report.canton].name}"
        self.button = "See what would change"
        engagement = engagement_for(world, report.canton)
        attacker = world.legions[engagement.attacker.legions[0]]
        defender = world.legions[engagement.defender.legions[0]]
        self.offer(
            "winner",
            [
                ("attacker", f"{attacker.name}, attacking"),
                ("defender", f"{defender.name}, defending"),
                ("draw", "Neither: a draw"),
            ],
        )
        self.fields["winner"].initial = report.winner
        self.present = {f"lost_{place}": x for place, x in enumerate(engagement.legions)}
        for name, key in self.present.items():
            legion = world.legions[key]
            self.fields[name] = forms.IntegerField(
                label=f"{legion.name} lost",
                min_value=0,
                max_value=legion.men,
                initial=report.losses.get(key, 0),
                help_text=f"Of {legion.men:,} men",
            )
        places = [(canton, world.board[canton].name) for canton in refuges(world, defender)]
        self.fields["withdraw_to"] = forms.ChoiceField(
            label=f"If beaten, {defender.name} withdraws to",
            choices=[("", "Wherever the rules say"), *places],
            initial=report.withdraw_to,
            required=False,
        )

    def rule(self) -> str | None:
        said, was = self.cleaned_data, self.report
        losses = {key: said[name] for name, key in self.present.items() if said[name]}
        report = Report(was.canton, said["winner"], losses, said["withdraw_to"] or None)
        had = {key: men for key, men in was.losses.items() if men}
        if report == Report(was.canton, was.winner, had, was.withdraw_to):
            raise RefusedError("That is the report as it stands.")
        try:
            branch = amending(self.sitting, self.step, report)
        except IllegalStepError as error:
            raise RefusedError(f"{capfirst(str(error))}.") from None
        result = self.teller.sentences(event for _, event in branch.taken[1].dispatches[:1])[0]
        # The button that confirms carries the very report that was shown.
        self.shown = encode(report).decode()
        if self.data.get("shown") != self.shown:
            self.consequences = [result, *self._changes(branch)]
            self.upsets = list(upsets(branch, self.teller))
            return None
        summary = f"A report is amended: {result}"
        if lost := [describe(step, self.teller) for step, _ in branch.lost]:
            summary += f" Undone with it: {get_text_list(lost, 'and')}."
        return self.correct(branch, summary)

    def _changes(self, branch: Branch) -> list[str]:
        now, then, name = self.sitting.world, branch.world, self.teller.name
        points = [
            f"{state.name}: {board.title()} {state.points(board):,} becomes {after:,}."
            for key, state in now.states.items()
            for board in BOARDS
            if (after := then.states[key].points(board)) != state.points(board)
        ]
        ground = [
            f"{canton.name} belongs to {name('state', owner) if owner else 'nobody'}."
            for key, canton in now.board.cantons.items()
            if (owner := then.owners.get(key)) != now.owners.get(key)
        ]
        legions = [
            f"{legion.name} stands at {name('canton', legion.canton)} with {legion.men:,} men."
            for key, legion in then.legions.items()
            if legion != now.legions.get(key)
        ]
        gone = [f"{x.name} is lost." for key, x in now.legions.items() if key not in then.legions]
        return points + ground + legions + gone
