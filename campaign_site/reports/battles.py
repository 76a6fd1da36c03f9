"""Battles, round by round for those who were there."""

from collections.abc import Iterable
from dataclasses import dataclass

from campaign_site.reports.clashes import ClashAccount
from campaign_site.reports.wording import Teller
from rules.field.battles import BattleFought, ClashFought
from rules.world.play import Event, tag_of


@dataclass
class BattleAccount:
    teller: Teller
    battle: BattleFought
    # What those present learnt, shown by templates/reports/battles/<its tag>.html.
    detail: Event | None = None

    @property
    def place(self) -> str:
        return self.teller.name("canton", self.battle.canton)

    @property
    def summary(self) -> str:
        return self.teller.sentences([self.battle])[0]

    @property
    def template(self) -> str:
        return f"reports/battles/{tag_of(self.detail)}.html" if self.detail else ""

    @property
    def clash(self) -> ClashAccount:
        assert isinstance(self.detail, ClashFought)
        return ClashAccount(self.teller, self.detail)


def battles_in(events: Iterable[Event], teller: Teller) -> list[BattleAccount]:
    """A battle's detailed event comes straight after its public one, and has its id."""
    battles: list[BattleAccount] = []
    for event in events:
        if isinstance(event, BattleFought):
            battles.append(BattleAccount(teller, event))
        elif battles and getattr(event, "battle", None) == battles[-1].battle.battle:
            battles[-1].detail = event
    return battles
