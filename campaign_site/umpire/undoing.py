"""Undo deletes nothing: it takes a new line of steps from an earlier one."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django.utils.text import capfirst

from campaign_site.journal.models import Step, Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.writing import write_step
from campaign_site.notices.outbox import cancel
from campaign_site.orders.models import Order
from campaign_site.orders.sheets import Sheets, read_sheets
from campaign_site.reports.accounts import sort_out
from campaign_site.reports.wording import Teller, phrasebook
from campaign_site.rulings.models import Ruling
from campaign_site.states.models import Seat
from campaign_site.turns.attendance import cover_for
from campaign_site.turns.clock import rewind
from campaign_site.turns.hooks import UNDOERS
from campaign_site.turns.opening import end_if_over, tell, turn_over
from campaign_site.turns.tenures import take_back
from rules import apply, view
from rules.amendments import Undo
from rules.codec import decode_step
from rules.dice import Dice
from rules.field.battles import BattleFought
from rules.field.engagements import Report
from rules.politics.appeals import CountVotes, LodgeAppeal, RuleOnAppeal
from rules.world.ids import StateId
from rules.world.play import Dispatch, IllegalStepError, tag_of
from rules.world.play import Step as Move
from rules.world.position import World

APPEAL_STEPS = (LodgeAppeal, CountVotes, RuleOnAppeal)

Notes = dict[StateId, list[str]]


def describe(step: Step, teller: Teller) -> str:
    """In words that anyone may read."""
    if step.kind == "turn":
        return f"the closing of turn {step.turn}"
    if ("step", step.kind) not in phrasebook():
        return f"a step taken during turn {step.turn}"
    return f"{teller.say('step', step.kind, decode_step(step.input))} in turn {step.turn}"


class Taken(NamedTuple):
    said: Move
    turn: int
    world: World
    dispatches: list[Dispatch]
    # The step that it takes again.
    former: Step | None


@dataclass
class Branch:
    """A line of steps to replace `first` and all after it. Nothing is stored until `graft`."""

    sitting: Sitting
    first: Step
    taken: list[Taken] = field(default_factory=list)
    # Later steps that can no longer be taken, each with the cause.
    lost: list[tuple[Step, str]] = field(default_factory=list)

    @property
    def world(self) -> World:
        assert self.first.parent
        return self.taken[-1].world if self.taken else self.sitting.world_after(self.first.parent)

    def take(self, said: Move, former: Step | None = None) -> None:
        before = self.world
        after, dispatches = apply(before, said, Dice(self.sitting.campaign.seed, before.turn))
        self.taken.append(Taken(said, before.turn, after, dispatches, former))


def undoing(sitting: Sitting, first: Step) -> Branch:
    branch = Branch(sitting, first)
    branch.take(Undo())
    return branch


def amending(sitting: Sitting, first: Step, report: Report) -> Branch:
    """The report afresh, then every later step that still applies, on the same dice."""
    branch = Branch(sitting, first)
    branch.take(Undo(report.canton))
    branch.take(report, first)
    unfought: set[str] = set()
    for step in sitting.live_steps.filter(number__gt=first.number).defer("snapshot"):
        said = decode_step(step.input)
        unfought |= _battles(step.dispatches)
        try:
            if isinstance(said, APPEAL_STEPS) and said.appeal.battle in unfought:
                raise IllegalStepError("its battle would not have been fought")
            branch.take(said, step)
        except IllegalStepError as error:
            branch.lost.append((step, str(error)))
        unfought -= _battles(branch.taken[-1].dispatches)
    return branch


def _battles(dispatches: list[Dispatch]) -> set[str]:
    return {event.battle for _, event in dispatches if isinstance(event, BattleFought)}


def upsets(branch: Branch, teller: Teller) -> Iterator[str]:
    """For the umpire alone: what a branch does to the steps after its first."""
    for step, cause in branch.lost:
        yield f"{capfirst(describe(step, teller))} cannot be kept: {cause}."
    for taken in branch.taken:
        if taken.former and taken.former != branch.first:
            was = _results(taken.former.dispatches, teller)
            now = _results(taken.dispatches, teller)
            yield from (f"Turn {taken.turn}, no longer: {x}" for x in was if x not in now)
            yield from (f"Turn {taken.turn}, now: {x}" for x in now if x not in was)
    if branch.world.outcome:
        yield "The campaign would end, and nothing can be undone after that."


def _results(dispatches: list[Dispatch], teller: Teller) -> list[str]:
    events = [event for _, event in dispatches]
    failures = [
        f"“{account.label}” fails. {account.why_it_failed}"
        for account in sort_out(events, teller)[0]
        if account.failure
    ]
    return failures + teller.sentences(e for e in events if isinstance(e, BattleFought))


def graft(branch: Branch) -> Notes:
    """Makes it the live line, opens a new turn, and says what became of each state's orders."""
    sitting = branch.sitting
    left, abandoned = sitting.turn, sitting.world
    head = _write(branch)
    sitting.world = branch.world
    rows = Turn.objects.filter(campaign=sitting.campaign, number__gte=sitting.world.turn)
    # The latest opening of each number is the one whose orders counted.
    openings = {turn.number: turn for turn in rows.filter(number__lte=left.number).order_by("pk")}
    given = {number: read_sheets(sitting, turn) for number, turn in sorted(openings.items())}
    over = end_if_over(sitting)
    turn_over(sitting, head)
    _copy_sheets(openings[sitting.world.turn], sitting.turn)
    sheets = read_sheets(sitting)
    _forgive_misses(sitting, left.number - sitting.world.turn)
    _keep_time(sitting, left)
    for undoer in UNDOERS:
        undoer(sitting)
    if over:
        tell(sitting, "ended")
        return {}
    return _fates(sitting, abandoned, given, sheets)


def _copy_sheets(former: Turn, turn: Turn) -> None:
    """All that was said but Ready."""
    same_seat = former.sheets.filter(seat=OuterRef("seat"))
    turn.sheets.update(
        **{part: Subquery(same_seat.values(part)) for part in ("replies", "marches")}
    )
    sheets = dict(turn.sheets.values_list("seat", "pk"))
    given = Order.objects.filter(sheet__turn=former).values_list("sheet__seat", "slot", "body")
    Order.objects.bulk_create(
        Order(sheet_id=sheets[seat], slot=slot, body=body) for seat, slot, body in given
    )


def _forgive_misses(sitting: Sitting, turns: int) -> None:
    changed = []
    for seat in filter(lambda seat: seat.is_human, sitting.seats):
        before = seat.missed, seat.bot
        seat.missed = max(0, seat.missed - turns)
        seat.bot = cover_for(sitting, seat)
        if before != (seat.missed, seat.bot):
            changed.append(seat)
    Seat.objects.bulk_update(changed, ["missed", "bot"])
    take_back(sitting.campaign, sitting.world.turn)


def _keep_time(sitting: Sitting, left: Turn) -> None:
    """A pause holds, and no deadline comes sooner than the one that players were expecting."""
    fresh = sitting.turn.deadline
    if left.paused and sitting.campaign.is_running:
        rewind(sitting, paused=timezone.now(), setting=left.setting)
    else:
        rewind(sitting, deadline=fresh and max(fresh, left.deadline or fresh))


def _write(branch: Branch) -> Step:
    sitting, head = branch.sitting, branch.first.parent
    undone = sitting.live_steps.filter(number__gte=branch.first.number)
    cancel([step.topic for step in undone.only("pk")])
    undone.update(live=False)
    for number, taken in enumerate(branch.taken, sitting.turn.head.number + 1):
        head = write_step(
            sitting.campaign,
            taken.world,
            kind=tag_of(taken.said),
            number=number,
            turn=taken.turn,
            parent=head,
            said=taken.said,
            dispatches=taken.dispatches,
        )
        if taken.former and taken.former != branch.first:
            Ruling.objects.filter(step=taken.former).update(step=head)
    assert head
    return head


def _fates(sitting: Sitting, abandoned: World, given: dict[int, Sheets], kept: Sheets) -> Notes:
    notes: Notes = {}
    for seat in filter(lambda seat: seat.is_human, sitting.seats):
        state = seat.state.key
        teller = Teller(sitting.campaign.words, view(abandoned, state), view(sitting.world, state))
        whose = f"The orders of {seat}" if seat.title else "Your orders"
        if kept[seat.pk].has_spoken:
            notes.setdefault(state, []).append(
                f"{whose} for turn {sitting.world.turn} are kept. The order sheet warns of any "
                "that are now doubtful: check them, and press Ready again."
            )
        for number, sheets in given.items():
            labels = [teller.order(order) for order in sheets[seat.pk].orders if order]
            labels += ["the answers to proposals"] if sheets[seat.pk].replies else []
            if labels and number > sitting.world.turn:
                notes.setdefault(state, []).append(
                    f"{whose} for turn {number} are set aside, and must be given again when it "
                    f"comes: {'; '.join(labels)}."
                )
    return notes
