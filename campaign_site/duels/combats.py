"""Single combats to come and gone by, as one visitor knows them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campaign_site.contests.duelling import Replay
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from rules.court.duels import DuelFought, NameChampion, nominee
from rules.court.items import praetors
from rules.world.households import Nomination
from rules.world.ids import StateId
from rules.world.play import Event, tag_of
from rules.world.treaties import Vendetta


@dataclass
class Combat:
    """One that the visitor's state is to fight."""

    desk: Desk
    vendetta: Vendetta
    state: StateId
    rival: StateId

    @property
    def rival_name(self) -> str:
        return self.desk.teller.name("state", self.rival)

    @property
    def is_open(self) -> bool:
        """Whether this seat may still name a praetor, or another."""
        return any(each.topic == NameChampion(self.rival).topic for each in self.desk.questions)

    @property
    def named(self) -> Nomination | None:
        """Who is to go: as settled at an earlier closing, or as this turn's reply has it."""
        reply = self.desk.reply_on(NameChampion(self.rival).topic)
        if isinstance(reply, NameChampion) and reply.praetor:
            return Nomination(self.rival, reply.praetor, reply.chain)
        return nominee(self.desk.visit.view, self.state, self.rival)

    @property
    def default(self) -> str:
        when = f"When turn {self.vendetta.until} closes,"
        if praetors(self.desk.visit.view, self.state):
            return f"{when} your mightiest goes, and chooses its own moves."
        return f"{when} you forfeit unless you have hired a praetor."


def combats_of(desk: Desk) -> list[Combat]:
    state = desk.visit.state
    return [
        Combat(desk, each, state, each.rival if state == each.claimant else each.claimant)
        for each in desk.visit.view.treaties.vendettas
        if each.single_combat and state and state in each.pair
    ]


def replays_in(events: Iterable[Event], visit: Visit) -> list[Replay]:
    return [
        Replay(event.duel, [visit.view.states[state].name for state in event.states])
        for event in events
        if isinstance(event, DuelFought)
    ]


class PastDuel(NamedTuple):
    turn: int
    replay: Replay


def past_duels(visit: Visit) -> Iterator[PastDuel]:
    steps = visit.sitting.live_steps.filter(tags__contains=f" {tag_of(DuelFought)} ")
    for step in steps.only("turn", "events"):
        replays = replays_in(visit.events_of(step.dispatches), visit)
        yield from (PastDuel(step.turn, replay) for replay in replays)
