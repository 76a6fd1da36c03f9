"""Battles, round by round for those who were there."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from campaign_site.reports.wording import Teller
from rules.contests.clash import ARMS, ROLES
from rules.field.battles import BattleFought, ClashFought
from rules.world.play import Event, tag_of


class Host(NamedTuple):
    name: str
    state: str | None
    men: int
    level: int
    roll: int | None
    supporters: list[str]
    left: int
    routed: bool


class Value(NamedTuple):
    own: int
    lent: int
    total: int
    bonus: int

    @property
    def effects(self) -> int:
        """What both sides' abilities, attachments and cards came to."""
        return self.total - self.own - self.lent - self.bonus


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
    def hosts(self) -> list[Host]:
        assert isinstance(self.detail, ClashFought)
        return [_host(self.detail, side) for side in (0, 1)]

    @property
    def arms(self) -> list[tuple[str, list[Value]]]:
        assert isinstance(self.detail, ClashFought)
        clash, luck = self.detail.clash, self.detail.clash.advantage
        sides = list(zip(ROLES, clash.fighters, clash.values, strict=True))
        bonuses = {(luck.to, luck.arm): luck.bonus} if luck else {}
        return [
            (
                self.teller.words[arm],
                [
                    Value(f.values[i], f.support[i], totals[i], bonuses.get((role, arm), 0))
                    for role, f, totals in sides
                ],
            )
            for i, arm in enumerate(ARMS)
        ]

    @property
    def rounds(self) -> list[tuple[int, list[list[tuple[str, int]]]]]:
        """For each round and side, the men it lost to each arm."""
        assert isinstance(self.detail, ClashFought)
        blows, words = self.detail.clash.blows, self.teller.words
        return [
            (
                n,
                [
                    [(words[b.arm], b.killed) for b in blows if b.round == n and b.by != role]
                    for role in ROLES
                ],
            )
            for n in sorted({blow.round for blow in blows})
        ]


def _host(detail: ClashFought, side: int) -> Host:
    clash, banner = detail.clash, (detail.attacker, detail.defender)[side]
    fighter = clash.fighters[side]
    left = fighter.men - clash.losses[side]
    return Host(
        banner.name if banner else "The garrison",
        banner.state if banner else None,
        fighter.men,
        fighter.level,
        clash.advantage.rolls[side] if clash.advantage else None,
        [supporter.name for supporter in detail.supporters[side]],
        left,
        routed=left > 0 and clash.winner == ROLES[1 - side],
    )


def battles_in(events: Iterable[Event], teller: Teller) -> list[BattleAccount]:
    """A battle's detailed event comes straight after its public one, and has its id."""
    battles: list[BattleAccount] = []
    for event in events:
        if isinstance(event, BattleFought):
            battles.append(BattleAccount(teller, event))
        elif battles and getattr(event, "battle", None) == battles[-1].battle.battle:
            battles[-1].detail = event
    return battles
