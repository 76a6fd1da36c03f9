"""The report of one turn, as one visitor may read it."""

from functools import cached_property
from typing import NamedTuple

from campaign_site.cantons.drawing.marks import Marks
from campaign_site.journal.models import Step
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.prepared import Blank, Prepared
from campaign_site.reports.accounts import sort_out
from campaign_site.reports.battles import BattleAccount, battles_in
from campaign_site.reports.scouting import Seen, scout
from campaign_site.reports.templatetags.wording import signed
from campaign_site.reports.wording import Teller
from rules import court
from rules.field.battles import BattleFought
from rules.field.ground import ItemLost
from rules.politics.ledger import Scored
from rules.world.play import Dispatch, Event
from rules.world.position import World


class Entry(NamedTuple):
    state: str
    board: str
    points: int
    cause: str


def entries_in(events: list[Event], teller: Teller, state: str | None) -> list[Entry]:
    """The ledger's entries for one state, or for all."""
    return [
        Entry(event.state, event.board, event.points, teller.cause(event))
        for event in events
        if isinstance(event, Scored) and state in (None, event.state)
    ]


def _is_courtly(event: Event) -> bool:
    return isinstance(event, ItemLost) or type(event).__module__.startswith(court.__name__)


class Course(NamedTuple):
    """All that a turn has seen, secrets included."""

    before: World
    after: World
    dispatches: list[Dispatch]


_steps_between = Prepared(
    Step.objects.filter(campaign=Blank(), live=True, turn__gte=Blank(1), turn__lte=Blank(2))
    .defer("input", "points", "tags")
    .order_by("number")
)


def steps_of(sitting: Sitting, number: int) -> tuple[Step, list[Step]]:
    """The step that opened a turn, and those taken in it."""
    lately = _steps_between(sitting.campaign.pk, number - 1, number)
    steps = [step for step in lately if step.turn == number]
    return lately[-len(steps) - 1], steps


def course_of(sitting: Sitting, number: int) -> Course:
    opening, steps = steps_of(sitting, number)
    before, after = (
        sitting.world if step == sitting.turn.head else sitting.world_after(step)
        for step in (opening, steps[-1] if steps else opening)
    )
    return Course(before, after, [each for step in steps for each in step.dispatches])


class TurnReport:
    """Every step taken while a turn was open, and its closing if it has had one."""

    def __init__(self, visit: Visit, number: int, course: Course | None = None) -> None:
        course = course or course_of(visit.sitting, number)
        self.visit = visit
        self.number = number
        self.is_closed = number < course.after.turn
        self.before = visit.view_of(course.before)
        is_latest = course.after is visit.sitting.world
        self.after = visit.view if is_latest else visit.view_of(course.after)
        self.teller = Teller(visit.campaign.words, self.before, self.after)
        self._dispatches = course.dispatches
        self.events = visit.events_of(course.dispatches)
        self.accounts, self._others = sort_out(self.events, self.teller)
        self.battles = battles_in(self.events, self.teller)

    @cached_property
    def news(self) -> list[str]:
        apart = self._confidences
        told = (e for e in self._others if not isinstance(e, BattleFought) and id(e) not in apart)
        return self.teller.sentences(told)

    @cached_property
    def _confidences(self) -> dict[int, str]:
        """The state that alone heard each piece of a court's news, by the event's identity."""
        alone = ((w[0], event) for w, event in self._dispatches if w and len(w) == 1)
        return {id(event): state for state, event in alone if _is_courtly(event)}

    @cached_property
    def household(self) -> list[str]:
        """It speaks to its state as "you", so any other reader is told which state that is."""
        lines = []
        for event in self._others:
            if state := self._confidences.get(id(event)):
                name = self.teller.name("state", state)
                whose = "" if state == self.visit.state else f"{name} was told: "
                lines += [whose + line for line in self.teller.sentences([event])]
        return lines

    @cached_property
    def seen(self) -> list[Seen]:
        return (
            [] if self.visit.sees_all else scout(self.before, self.after, self.events, self.teller)
        )

    @cached_property
    def entries(self) -> list[Entry]:
        return entries_in(self.events, self.teller, self.visit.state) if self.visit.state else []

    @property
    def our_battles(self) -> list[BattleAccount]:
        return [each for each in self.battles if self._is_ours(each.battle)]

    @property
    def other_battles(self) -> list[BattleAccount]:
        return [each for each in self.battles if not self._is_ours(each.battle)]

    def _is_ours(self, battle: BattleFought) -> bool:
        return self.visit.state in battle.attackers + battle.defenders

    @property
    def digest(self) -> list[tuple[str, list[str]]]:
        """The report as headings and plain lines, for mail and programs."""
        orders = [
            " ".join((f"{each.label}.", *each.outcome))
            + (f" It failed. {each.why_it_failed}" if each.failure else "")
            for each in self.accounts
        ]
        parts = {
            "Your orders": orders if self.visit.state else [],
            "At court": self.household,
            "Battles": [battle.summary for battle in self.our_battles + self.other_battles],
            "What you saw": [seen.sentence for seen in self.seen],
            "News": self.news,
            "Your points": [
                f"{signed(e.points)} {e.board.title()}: {e.cause}" for e in self.entries
            ],
        }
        return [(heading, lines) for heading, lines in parts.items() if lines]

    @property
    def marks(self) -> Marks:
        arrows = [arrow for account in self.accounts for arrow in account.arrows]
        arrows += [seen.arrow for seen in self.seen if seen.arrow]
        return Marks(arrows, [each.battle.canton for each in self.battles])
