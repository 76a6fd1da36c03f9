"""What a report would do, up to the first roll of a die."""

from itertools import takewhile
from typing import NamedTuple

from campaign_site.cantons.liveries import Livery
from campaign_site.reports.wording import Teller
from campaign_site.tabletop.engagements import OpenBattle
from campaign_site.tabletop.models import Side
from rules.dice import Dice
from rules.field.battles import BattleFought
from rules.field.engagements import Report
from rules.politics.ledger import Scored
from rules.world.pieces import BOARDS, Legion
from rules.world.play import Event, Play


class Points(NamedTuple):
    livery: Livery
    # One for each board.
    changes: list[int]


class Preview:
    """A witness who was not present gets only the summary and the battle's own points."""

    def __init__(self, battle: OpenBattle, report: Report) -> None:
        visit = battle.visit
        self.battle, self.report = battle, report
        self.teller = Teller(visit.campaign.words, visit.view)
        play = Play(visit.sitting.world.copy(), Dice("preview"))
        report.run(play)
        self._fought, *rest = visit.events_of(play.dispatches)
        # A second battle is the clash with the garrison, which only the real dice may decide.
        certain = list(takewhile(lambda event: not isinstance(event, BattleFought), rest))
        self.garrison_follows = battle.may_read and len(certain) < len(rest)
        self._events: list[Event] = [
            event
            for event in certain
            if battle.may_read or (isinstance(event, Scored) and event.board != "glory")
        ]

    @property
    def summary(self) -> str:
        return self.teller.sentences([self._fought])[0]

    @property
    def losses(self) -> list[tuple[Legion, int, int]]:
        """Each legion with the men it loses and keeps."""
        sides = Side.values if self.battle.may_read else []
        legions = (legion for side in sides for legion in self.battle.legions(side))
        return [(x, self.report.losses[x.id], x.men - self.report.losses[x.id]) for x in legions]

    @property
    def aftermath(self) -> list[str]:
        return self.teller.sentences(self._events, "aftermath")

    @property
    def points(self) -> list[Points]:
        """For every state present, and every other whose points move."""
        visit = self.battle.visit
        changes = {state: dict.fromkeys(BOARDS, 0) for state in self.battle.engagement.states}
        for entry in self._events:
            if isinstance(entry, Scored):
                changes.setdefault(entry.state, dict.fromkeys(BOARDS, 0))[entry.board] += (
                    entry.points
                )
        return [Points(visit.sitting.liveries[s], list(by.values())) for s, by in changes.items()]
