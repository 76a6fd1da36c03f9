"""An open engagement, as one visitor stands to it."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.visits import Visit
from campaign_site.reports.templatetags.wording import listed, moment
from campaign_site.states.models import Seat
from campaign_site.tabletop.company import send_word, speakers, voice_of
from campaign_site.tabletop.holds import clash_turn, fixtures_of, is_booked
from campaign_site.tabletop.models import Fixture, Side
from rules.field.engagements import Report, falls_due
from rules.field.ground import refuges
from rules.world.board import Canton
from rules.world.pieces import Engagement, Legion, Party


@dataclass
class OpenBattle:
    visit: Visit
    # The world's own: its legions are for those whom `may_read` admits.
    engagement: Engagement
    fixture: Fixture

    @property
    def place(self) -> str:
        return self.visit.view.board[self.engagement.canton].name

    @property
    def url(self) -> str:
        return self.visit.url("tabletop:engagement", self.engagement.id)

    def party(self, side: str) -> Party:
        return self.engagement.attacker if side == Side.ATTACKER else self.engagement.defender

    def legions(self, side: str) -> list[Legion]:
        return [self.visit.sitting.world.legions[x] for x in self.party(side).legions]

    @property
    def refuges(self) -> list[Canton]:
        """Where a beaten defender could go. All present see every neighbour of the field."""
        view = self.visit.view
        return [view.board[x] for x in refuges(view, self.legions(Side.DEFENDER)[0])]

    @property
    def names(self) -> dict[str, str]:
        """Each side's states, in words."""
        states = self.visit.view.states
        return {
            side: listed(states[s].name for s in self.party(side).states) or "the neutrals"
            for side in Side.values
        }

    @property
    def may_read(self) -> bool:
        return self.visit.sees_all or self.visit.state in self.engagement.states

    @property
    def is_judge(self) -> bool:
        return self.visit.is_judge

    @cached_property
    def side(self) -> str:
        """The side that the visitor may speak for, if any."""
        voice = voice_of(self.visit)
        return next((side for side in Side.values if voice in self.party(side).states), "")

    @property
    def may_speak(self) -> bool:
        return bool(self.side) or self.is_judge

    def check_voice(self) -> None:
        if not self.may_speak:
            raise RefusedError("Only those present at a battle, and the umpire, can do that.")

    def opponents(self, side: str) -> tuple[str, ...]:
        return tuple(s for s in self.engagement.states if s not in self.party(side).states)

    def confirmers(self, reporter: str) -> list[Seat]:
        """The other side's players. With none and no umpire, any outsider may be a witness."""
        sitting, view = self.visit.sitting, self.visit.view
        seats = speakers(sitting, self.opponents(reporter))
        if seats or sitting.impartial_umpires:
            return seats
        interested = {ally for state in self.party(reporter).states for ally in view.side(state)}
        return speakers(sitting, view.states.keys() - interested)

    @property
    def counts_at_once(self) -> bool:
        """The visitor's report does if they are the umpire, or nobody at all could confirm it."""
        checked = self.visit.sitting.impartial_umpires or self.confirmers(self.side)
        return self.is_judge or not checked

    @property
    def may_answer(self) -> bool:
        """Whether the visitor may confirm or dispute the report that stands."""
        reporter = self.fixture.reported_by
        if not reporter or not voice_of(self.visit):
            return False
        return self.side not in ("", reporter) or self.visit.seat in self.confirmers(reporter)

    @property
    def may_report(self) -> bool:
        """The other side's report must be disputed before it can be replaced."""
        unanswered = self.fixture.reported_by not in ("", self.side) and not self.fixture.objection
        return self.is_judge or (bool(self.side) and not unanswered)

    @cached_property
    def report(self) -> Report | None:
        """The last result entered, cut to the men there are now: a legion may have lost some."""
        if not self.fixture.report:
            return None
        report, legions = (
            msgspec.convert(self.fixture.report, Report),
            self.visit.sitting.world.legions,
        )
        losses = {x: min(report.losses.get(x, 0), legions[x].men) for x in self.engagement.legions}
        return replace(report, losses=losses)

    @property
    def shown_report(self) -> Report | None:
        """The result that waits to count, if the visitor may know of it."""
        shown = self.fixture.reported_by and (self.may_read or self.may_answer)
        return self.report if shown else None

    @property
    def seal(self) -> str:
        """Names the report as it now reads. Keyed, as a witness must not work out the losses."""
        said = self.visit.campaign.seed, self.fixture.version, self.report
        return sha256(msgspec.json.encode(said)).hexdigest()[:16]

    @property
    def is_overdue(self) -> bool:
        return self.visit.view.turn > falls_due(self.visit.view, self.engagement)

    @property
    def date_to_come(self) -> bool:
        return bool(self.fixture.date and self.fixture.date > timezone.now())

    @property
    def may_agree(self) -> bool:
        proposer = self.fixture.proposed_by
        return self.may_speak and self.date_to_come and proposer not in ("", self.side)

    @property
    def stage(self) -> str:
        if self.fixture.reported_by:
            return "disputed" if self.fixture.objection else "reported"
        return "booked" if is_booked(self.fixture) else "open"

    @property
    def default(self) -> str:
        """When it will be settled as a clash."""
        sitting, fixture = self.visit.sitting, self.fixture
        if sitting.campaign.is_over:
            return "The campaign ended before it was settled."
        turn, last = (
            clash_turn(sitting, self.engagement, fixture),
            sitting.world.settings.final_turn,
        )
        clash = "If no result has been agreed, the dice settle it"
        if fixture.disputed_on is not None and sitting.impartial_umpires:
            return f"It waits for the umpire or an agreed result, at most until turn {last} closes."
        if fixture.date and is_booked(fixture) and turn < last:
            with timezone.override(self.visit.player.zone if self.visit.player else None):
                date = moment(fixture.date)
            return f"{clash} at the first closing after {date}, from turn {turn} on."
        return f"{clash} when turn {turn} closes."

    def send_word(self, news: str, *others: Seat, **about: object) -> None:
        present = speakers(self.visit.sitting, self.engagement.states)
        seats = dict.fromkeys((*present, *others))
        send_word(self.visit, news, seats, place=self.place, battle=self.engagement.id, **about)


def open_battles(visit: Visit) -> list[OpenBattle]:
    return [OpenBattle(visit, *pair) for pair in fixtures_of(visit.sitting)]
