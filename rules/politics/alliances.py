from collections.abc import Iterator
from typing import Self

from rules.politics.diplomacy import Embassy, ProposalFailed, Proposed, not_the_envoy
from rules.politics.ledger import Scored, cannot_pay, score
from rules.world.ids import StateId
from rules.world.pieces import Command
from rules.world.play import Event, Order, Play, Problem
from rules.world.position import Position
from rules.world.treaties import Proposal, Side

PER_MEMBER = 10


class AllianceJoined(Event, frozen=True):
    state: StateId
    members: Side


class AllianceLeft(Event, frozen=True):
    state: StateId
    members: Side


def alliance_terms(position: Position, sender: StateId, target: StateId) -> Proposal:
    ours, theirs = position.side(sender), position.side(target)
    asked = tuple(state for state in ours + theirs if state != sender)
    return Proposal("alliance", sender, target, ours, theirs, asked)


def newcomer_and_members(proposal: Proposal) -> tuple[StateId, Side]:
    if len(proposal.senders) == 1:
        return proposal.sender, proposal.targets
    return proposal.target, proposal.senders


def joining_price(proposal: Proposal) -> int:
    """What the newcomer and each member pay."""
    return PER_MEMBER * len(newcomer_and_members(proposal)[1])


def _incompatible(position: Position, proposal: Proposal) -> Problem | None:
    newcomer, members = newcomer_and_members(proposal)
    for member in members:
        if position.treaties.forbids(newcomer, member):
            return Problem(
                "never_allied", state=member if newcomer == proposal.sender else newcomer
            )
        if position.treaties.hostile(newcomer, member):
            return Problem("newcomer_at_war", state=newcomer)
    return None


class ProposeAlliance(Embassy, frozen=True):
    def objection(self, position: Position, state: StateId) -> Problem | None:
        if position.treaties.forbids(state, self.target):
            return Problem("never_allied", lasting=True, state=self.target)
        proposal = alliance_terms(position, state, self.target)
        if self.target in proposal.senders:
            return Problem("is_ally", state=self.target)
        if len(proposal.senders) > 1 and len(proposal.targets) > 1:
            return Problem("both_allied", state=self.target)
        return _incompatible(position, proposal)

    def run(self, play: Play, command: Command) -> None:
        proposal = alliance_terms(play.world, command.state, self.target)
        play.world.proposals.append(proposal)
        play.announce(Proposed(proposal))


def form_alliance(play: Play, proposal: Proposal) -> None:
    world, price = play.world, joining_price(proposal)
    newcomer, members = newcomer_and_members(proposal)
    everyone = (*members, newcomer)
    debts = (cannot_pay(world, state, price) for state in everyone)
    if problem := _incompatible(world, proposal) or next(filter(None, debts), None):
        play.announce(ProposalFailed(proposal, problem))
        return
    world.treaties = world.treaties.allying(everyone)
    play.announce(AllianceJoined(newcomer, members))
    for state in everyone:
        score(play, Scored(state, "political", -price, "alliance_joined", newcomer))


class LeaveAlliance(Order, frozen=True):
    @classmethod
    def candidates(cls, position: Position, command: Command) -> Iterator[Self]:
        yield cls()

    def obstacle(self, position: Position, command: Command) -> Problem | None:
        size = len(position.side(command.state))
        if size == 1:
            return not_the_envoy(command) or Problem("no_alliance")
        return not_the_envoy(command) or cannot_pay(position, command.state, PER_MEMBER * size)

    def run(self, play: Play, command: Command) -> None:
        leaver = command.state
        side = play.world.side(leaver)
        play.world.treaties = play.world.treaties.without(leaver)
        play.announce(AllianceLeft(leaver, tuple(state for state in side if state != leaver)))
        for state in side:
            score(
                play, Scored(state, "political", -PER_MEMBER * len(side), "alliance_left", leaver)
            )
