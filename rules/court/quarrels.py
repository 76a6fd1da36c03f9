"""Demands and insults: the protocol that comes before a vendetta."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from rules.court.orders import CourtOrder, lacks_glory, not_a_rival, others
from rules.court.treasury import gain, spend_any
from rules.politics.ledger import Scored, score
from rules.world.households import Quarrel
from rules.world.ids import StateId
from rules.world.play import Event, Play, Problem, Question, Reply
from rules.world.position import Position

USUAL_DEMAND = 4


class QuarrelOpened(Event, frozen=True):
    quarrel: Quarrel


class QuarrelAnswered(Event, frozen=True):
    """Its `defied` says how."""

    quarrel: Quarrel


class QuarrelLapsed(Event, frozen=True):
    quarrel: Quarrel


def quarrels(position: Position) -> tuple[Quarrel, ...]:
    return position.court.quarrels if position.court else ()


def _improper(position: Position, state: StateId, target: StateId) -> Problem | None:
    if problem := not_a_rival(position, state, target):
        return problem
    return (
        Problem("already_enemies", state=target)
        if position.treaties.hostile(state, target)
        else None
    )


def close_quarrel(play: Play, quarrel: Quarrel, *, refund: bool) -> None:
    play.court.quarrels = tuple(each for each in play.court.quarrels if each != quarrel)
    if refund:
        score(
            play, Scored(quarrel.sender, "glory", quarrel.stake, "stake_returned", quarrel.target)
        )


def drop_lapsed_quarrels(play: Play) -> None:
    """Those between states that have since become allies or enemies, or gone out."""
    world = play.world
    for quarrel in play.court.quarrels:
        if world.states[quarrel.sender].out or _improper(world, quarrel.sender, quarrel.target):
            play.announce(QuarrelLapsed(quarrel))
            close_quarrel(play, quarrel, refund=True)


class Provocation(CourtOrder, frozen=True):
    target: StateId

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        return map(cls, others(position, state))

    def replaces(self, other: object) -> bool:
        return isinstance(other, Provocation) and other.target == self.target

    def quarrel(self, position: Position, state: StateId) -> Quarrel:
        raise NotImplementedError

    def objection(self, position: Position, state: StateId) -> Problem | None:
        quarrel, most = self.quarrel(position, state), position.codex.customs.most_demanded
        if quarrel.resources > most:
            return Problem("demand_too_great", lasting=True, amount=most)
        if problem := _improper(position, state, self.target):
            return problem
        if any({q.sender, q.target} == {state, self.target} for q in quarrels(position)):
            return Problem("already_quarrelling", state=self.target)
        return lacks_glory(position, state, quarrel.stake)

    def perform(self, play: Play, state: StateId) -> None:
        quarrel = self.quarrel(play.world, state)
        play.court.quarrels += (quarrel,)
        play.announce(QuarrelOpened(quarrel))
        score(play, Scored(state, "glory", -quarrel.stake, "staked", self.target))


class Demand(Provocation, frozen=True):
    """It stakes a point of Glory for every two resources, rounded up."""

    resources: Annotated[int, Meta(ge=1, le=100)] = USUAL_DEMAND

    def quarrel(self, position: Position, state: StateId) -> Quarrel:
        return Quarrel("demand", state, self.target, (self.resources + 1) // 2, self.resources)


class Insult(Provocation, frozen=True):
    def quarrel(self, position: Position, state: StateId) -> Quarrel:
        return Quarrel("insult", state, self.target, position.codex.customs.insult_stake)


class AnswerQuarrel(Reply, frozen=True, rename={"sender": "from"}):
    """To give way is to concede a demand or swallow an insult. Who cannot pay, refuses."""

    sender: StateId
    give_way: bool

    @property
    def topic(self) -> str:
        return f"quarrel/{self.sender}"

    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator[Question]:
        for quarrel in quarrels(position):
            if quarrel.target == state and not quarrel.defied:
                options = cls(quarrel.sender, True), cls(quarrel.sender, False)
                default = cls(quarrel.sender, quarrel.kind == "insult")
                yield Question(quarrel.kind, quarrel, options, default, position.turn)

    def run(self, play: Play, state: StateId) -> None:
        world, sender = play.world, self.sender
        quarrel = next(q for q in quarrels(world) if (q.sender, q.target) == (sender, state))
        gives_way = self.give_way and world.household(state).treasury.total >= quarrel.resources
        answered = replace(quarrel, defied=not gives_way)
        play.announce(QuarrelAnswered(answered))
        close_quarrel(play, quarrel, refund=gives_way)
        if not gives_way:
            play.court.quarrels += (answered,)
        elif quarrel.kind == "demand":
            gain(play, sender, spend_any(play, state, quarrel.resources, "conceded"), "conceded")
        elif not play.rehearsing:
            # What it moves hangs on its sender's secret perks.
            glory = max(0, world.codex.customs.insult_glory + world.boon(sender, "scorn"))
            score(play, Scored(state, "glory", -glory, "insult_swallowed", sender))
            score(play, Scored(sender, "glory", glory, "insult_landed", state))
