"""What the diplomatic orders share."""

from collections.abc import Iterator
from typing import Self

from rules.world.ids import StateId
from rules.world.pieces import Command
from rules.world.play import Event, Order, Problem
from rules.world.position import Position
from rules.world.treaties import Proposal


class Proposed(Event, frozen=True):
    proposal: Proposal


class ProposalFailed(Event, frozen=True):
    proposal: Proposal
    problem: Problem


class ProposalRefused(Event, frozen=True):
    proposal: Proposal


def not_the_envoy(command: Command) -> Problem | None:
    return Problem("not_first_command", lasting=True) if command.number > 1 else None


class Embassy(Order, frozen=True):
    """An order addressed to another state."""

    target: StateId

    @classmethod
    def candidates(cls, position: Position, command: Command) -> Iterator[Self]:
        return (cls(state) for state in position.states)

    def obstacle(self, position: Position, command: Command) -> Problem | None:
        if self.target == command.state:
            return Problem("own_state", lasting=True)
        if position.states[self.target].out:
            return Problem("state_is_out", lasting=True, state=self.target)
        return not_the_envoy(command) or self.objection(position, command.state)

    def objection(self, position: Position, state: StateId) -> Problem | None:
        raise NotImplementedError
