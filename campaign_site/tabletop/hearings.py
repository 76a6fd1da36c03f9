"""Appeals: voting, counting and ruling. Whatever writes needs the campaign's lock."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cantons.liveries import Livery
from campaign_site.journal.models import Step
from campaign_site.journal.visits import Visit
from campaign_site.reports.wording import Teller
from campaign_site.rulings.forms import RulingForm
from campaign_site.rulings.log import log_ruling
from campaign_site.tabletop.company import send_word, speakers, voice_of
from campaign_site.tabletop.models import Petition
from campaign_site.turns.between import take_step
from rules.politics.appeals import (
    Appeal,
    AppealDecided,
    AppealLodged,
    CountVotes,
    RuleOnAppeal,
)


@dataclass
class Hearing:
    """An appeal, as one visitor stands to it."""

    visit: Visit
    row: Petition

    @property
    def is_open(self) -> bool:
        return not self.row.verdict

    @property
    def appeal(self) -> Appeal:
        return self.row.appeal

    @cached_property
    def teller(self) -> Teller:
        return Teller(self.visit.campaign.words, self.visit.view)

    @property
    def place(self) -> str:
        return self.visit.view.board[self.appeal.canton].name

    @property
    def url(self) -> str:
        return self.visit.url("tabletop:fought", self.row.fought, self.appeal.battle)

    @property
    def plea(self) -> str:
        return self.teller.sentences([AppealLodged(self.appeal)])[0]

    @property
    def verdict(self) -> str:
        said = {"appeal": self.row.terms, "verdict": self.row.verdict, "glory": self.row.granted}
        return self.teller.say("verdict", self.row.verdict, msgspec.convert(said, AppealDecided))

    @property
    def votes(self) -> list[tuple[Livery, bool | None]]:
        return [(self.visit.sitting.liveries[s], self.row.votes.get(s)) for s in self.appeal.voters]

    @property
    def may_vote(self) -> bool:
        return self.is_open and voice_of(self.visit) in self.appeal.voters

    @property
    def own_vote(self) -> bool | None:
        vote: bool | None = self.row.votes.get(self.visit.state)
        return vote

    @property
    def counted_from(self) -> int:
        """The silent have had a whole turn by then."""
        return self.row.lodged + 2

    @property
    def is_ripe(self) -> bool:
        """Whether the vote may be counted, which it never is where an umpire rules."""
        sitting, votes = self.visit.sitting, self.row.votes
        silent = speakers(sitting, set(self.appeal.voters) - set(votes))
        over = not silent or not all(votes.values()) or sitting.turn.number >= self.counted_from
        return self.is_open and over and not sitting.impartial_umpires

    @property
    def may_count(self) -> bool:
        return voice_of(self.visit) in (self.appeal.by, *self.appeal.voters) and self.is_ripe

    def vote(self, in_favour: bool) -> None:
        if not self.is_open and self.own_vote == in_favour:
            return
        if not self.may_vote:
            raise RefusedError(
                "Only the others present vote on an appeal, and only while it is open."
            )
        self.row.votes[self.visit.state] = in_favour
        self.row.save()
        self.visit.sitting.turn.change()
        if self.is_ripe:
            self.count()

    def count(self) -> None:
        if not self.is_open:
            return
        if not self.may_count:
            raise RefusedError("This vote is not yours to count now.")
        self._decide(CountVotes(self.appeal, self.row.votes))
        self.send_word("decided", f"{self.plea} {self.verdict}")

    def rule(self, form: RulingForm) -> None:
        if not self.is_open:
            raise RefusedError("That appeal has been decided already.")
        reason = self.row.reason = form.cleaned_data["reason"]
        step = self._decide(RuleOnAppeal(self.appeal, form.cleaned_data["glory"], reason))
        log_ruling(form, f"{self.plea} {self.verdict}", None, step)

    def _decide(self, said: CountVotes | RuleOnAppeal) -> Step:
        row = self.row
        step = take_step(self.visit.sitting, said)
        decision = next(e for _, e in step.dispatches if isinstance(e, AppealDecided))
        row.verdict, row.granted = decision.verdict, decision.glory
        row.save()
        return step

    def send_word(self, news: str, words: str) -> None:
        row, present = self.row, (self.appeal.by, *self.appeal.voters)
        seats = speakers(self.visit.sitting, present)
        send_word(
            self.visit,
            news,
            seats,
            place=self.place,
            battle=self.appeal.battle,
            fought=row.fought,
            words=words,
        )


def hearings(visit: Visit, **among: Any) -> list[Hearing]:
    # Lodging is a step, so a journal of nothing but closings holds no appeal and costs no query.
    if visit.turn.head.number < visit.turn.number:
        return []
    return [Hearing(visit, row) for row in visit.campaign.petitions.filter(**among)]


def open_hearings(visit: Visit) -> list[Hearing]:
    return hearings(visit, verdict="")
