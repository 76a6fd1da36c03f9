"""What every order and reply of the court shares."""

from collections.abc import Iterator
from typing import ClassVar, Self

from rules.court.treasury import spend
from rules.politics.diplomacy import not_the_envoy
from rules.world.catalogue.purse import Purse
from rules.world.ids import StateId
from rules.world.pieces import Command
from rules.world.play import Order, Play, Problem
from rules.world.position import Position


class CourtOrder(Order, frozen=True):
    """Only a state's first command gives one, and its price is paid before it is performed."""

    # The cause that the treasury gives for the price.
    payment: ClassVar[str] = "price"

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        """The candidates, where there is a court."""
        raise NotImplementedError

    def objection(self, position: Position, state: StateId) -> Problem | None:
        """What stops it, its price apart."""
        return None

    def price(self, position: Position, state: StateId) -> Purse:
        """Ask only if there is no lasting objection."""
        return Purse()

    def perform(self, play: Play, state: StateId) -> None:
        raise NotImplementedError

    @classmethod
    def candidates(cls, position: Position, command: Command) -> Iterator[Self]:
        if position.settings.court and command.number == 1:
            yield from cls.choices(position, command.state)

    def obstacle(self, position: Position, command: Command) -> Problem | None:
        if not position.settings.court:
            return Problem("no_court", lasting=True)
        if problem := not_the_envoy(command) or self.objection(position, command.state):
            return problem
        price = self.price(position, command.state)
        if not position.household(command.state).treasury.covers(price):
            return Problem("cannot_afford", price=price)
        return None

    def run(self, play: Play, command: Command) -> None:
        spend(play, command.state, self.price(play.world, command.state), self.payment)
        self.perform(play, command.state)


def no_such_entry() -> Problem:
    return Problem("no_such_entry", lasting=True)


def others(position: Position, state: StateId) -> list[StateId]:
    """The states still in, but for one."""
    return [each.id for each in position.states.values() if not each.out and each.id != state]


def not_a_rival(position: Position, state: StateId, target: StateId) -> Problem | None:
    if target == state:
        return Problem("own_state", lasting=True)
    if position.states[target].out:
        return Problem("state_is_out", lasting=True, state=target)
    return Problem("is_ally", state=target) if target in position.side(state) else None


def lacks_glory(position: Position, state: StateId, stake: int) -> Problem | None:
    if position.states[state].glory < stake:
        return Problem("too_little_glory", amount=stake)
    return None
