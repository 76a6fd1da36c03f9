"""Battles that have been fought, and lodging an appeal after one."""

from typing import NamedTuple

import msgspec

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.visits import Visit
from campaign_site.reports.battles import BattleAccount, battles_in
from campaign_site.reports.wording import Teller
from campaign_site.tabletop.company import speakers, voice_of
from campaign_site.tabletop.hearings import Hearing, hearings
from campaign_site.turns.between import take_step
from rules.field.battles import BattleFought
from rules.politics.appeals import Appeal, LodgeAppeal, verdict_of
from rules.world.ids import StateId

APPEALS_A_BATTLE = 3
HOPELESS = {
    "too_few_died": "With no umpire, an appeal needs a battle in which 1,000 men died.",
    "no_opponent": "With no umpire, an appeal needs the vote of an opponent who is playing.",
}


class PastBattle(NamedTuple):
    visit: Visit
    turn: int
    account: BattleAccount
    hearings: list[Hearing]

    @property
    def facts(self) -> BattleFought:
        return self.account.battle

    @property
    def present(self) -> tuple[StateId, ...]:
        return self.facts.attackers + self.facts.defenders

    @property
    def url(self) -> str:
        return self.visit.url("tabletop:fought", self.turn, self.facts.battle)

    @property
    def is_ours(self) -> bool:
        return voice_of(self.visit) in self.present

    def _appeal(self, state: StateId, glory: int, deed: str) -> Appeal:
        facts, by = self.facts, self.visit.state or ""
        sides = facts.attackers, facts.defenders
        return Appeal(facts.battle, facts.canton, *sides, sum(facts.losses), by, state, glory, deed)

    @property
    def bar(self) -> str:
        """Why the visitor cannot appeal, if they cannot."""
        sitting, state = self.visit.sitting, self.visit.state
        if not state or not self.is_ours:
            return "Only a state that was present, and is still in play, can appeal."
        if sum(each.appeal.by == state for each in self.hearings) >= APPEALS_A_BATTLE:
            return f"A state may make {APPEALS_A_BATTLE} appeals after one battle."
        if sitting.impartial_umpires:
            return ""
        if not sitting.world.settings.appeal_glory:
            return "With no umpire, appeals bring no Glory in this campaign."
        appeal = self._appeal(state, 1, "")
        at_best = {seat.state.key: True for seat in speakers(sitting, appeal.voters)}
        return HOPELESS.get(verdict_of(appeal, at_best), "")

    def lodge(self, state: StateId, glory: int, deed: str) -> None:
        appeal, visit = self._appeal(state, glory, deed), self.visit
        if any(each.appeal == appeal for each in self.hearings):
            return
        if self.bar:
            raise RefusedError(self.bar)
        take_step(visit.sitting, LodgeAppeal(appeal))
        row = visit.campaign.petitions.create(
            fought=self.turn,
            lodged=visit.turn.number,
            terms=msgspec.to_builtins(appeal),
        )
        hearing = Hearing(visit, row)
        hearing.send_word("appealed", hearing.plea)


def past_battles(visit: Visit, *turns: int) -> list[PastBattle]:
    """Those fought while these turns were open, or as they closed, the latest first."""
    teller = Teller(visit.campaign.words, visit.view)
    heard: dict[str, list[Hearing]] = {}
    for hearing in hearings(visit, fought__in=turns):
        heard.setdefault(hearing.appeal.battle, []).append(hearing)
    return [
        PastBattle(visit, step.turn, account, heard.get(account.battle.battle, []))
        for step in visit.sitting.live_steps.filter(turn__in=turns).only("turn", "events").reverse()
        for account in battles_in(visit.events_of(step.dispatches), teller)
    ]


def past_battle(visit: Visit, turn: int, key: str) -> PastBattle | None:
    fought = past_battles(visit, turn) if turn <= visit.turn.number else []
    return next((battle for battle in fought if battle.facts.battle == key), None)
