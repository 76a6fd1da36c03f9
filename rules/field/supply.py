"""Supply, recovery and mustering."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from rules.field.ground import bleed, not_in_command
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import THOUSAND, Banner, Command, Legion
from rules.world.play import Event, Order, Play, Problem
from rules.world.position import Position


class Starved(Event, frozen=True):
    legion: Banner
    canton: CantonId
    men: int


class Recovered(Event, frozen=True):
    legion: Banner
    men: int


class Supply:
    """A state's lines, traced only as far as is asked. It holds until a canton changes hands."""

    def __init__(self, position: Position, state: StateId) -> None:
        self._position, self._side = position, position.side(state)
        self._linked: dict[CantonId, bool] = {}

    def reaches(self, canton: CantonId) -> bool:
        position = self._position
        if not position.settings.supply:
            return True
        for near in (canton, *position.board.cantons[canton].neighbours):
            if position.owners.get(near) in self._side:
                if near not in self._linked:
                    self._trace(near)
                if self._linked[near]:
                    return True
        return False

    def _trace(self, start: CantonId) -> None:
        """Notes whether a chain of the side's cantons joins one of them to a stronghold."""
        board, owner_of, side = self._position.board, self._position.owners.get, self._side
        chain, found, linked = [start], {start}, start in board.strongholds
        for canton in chain:
            if linked:
                break
            for near in board.cantons[canton].neighbours:
                if near not in found and owner_of(near) in side:
                    found.add(near)
                    chain.append(near)
                    # One traced before is linked, or its search would have found `start` too.
                    linked = linked or near in board.strongholds or near in self._linked
        self._linked.update(dict.fromkeys(chain, linked))


def starve(play: Play) -> None:
    world = play.world
    supplies: dict[StateId, Supply] = {}
    for legion in world.in_regent_order():
        assert legion.state is not None
        if legion.state not in supplies:
            supplies[legion.state] = Supply(world, legion.state)
        if not (legion.pinned or supplies[legion.state].reaches(legion.canton)):
            men = min(THOUSAND, legion.men)
            play.report(legion.state, Starved(legion.banner, legion.canton, men))
            bleed(play, legion, men, "starvation")


def recover(play: Play) -> None:
    world = play.world
    for legion in world.in_regent_order():
        assert legion.state is not None
        rests = legion.canton in world.board.strongholds and not legion.pinned
        if rests and world.owners.get(legion.canton) in world.side(legion.state):
            restore(play, legion, THOUSAND)
    for canton, garrison in world.garrisons.items():
        if garrison.men < garrison.full:
            world.garrisons[canton] = replace(
                garrison, men=min(garrison.full, garrison.men + THOUSAND)
            )


def restore(play: Play, legion: Legion, most: int) -> None:
    assert legion.state is not None
    if men := min(most, legion.full - legion.men):
        play.world.place(replace(legion, men=legion.men + men))
        play.report(legion.state, Recovered(legion.banner, men))


class Muster(Order, frozen=True):
    legion: LegionId

    @classmethod
    def candidates(cls, position: Position, command: Command) -> Iterator[Self]:
        return (cls(legion.id) for legion in position.legions_of(command))

    def obstacle(self, position: Position, command: Command) -> Problem | None:
        if problem := not_in_command(position, command, self.legion):
            return problem
        legion = position.legions[self.legion]
        if legion.pinned:
            return Problem("pinned")
        if legion.men == legion.full:
            return Problem("full_strength")
        if not Supply(position, command.state).reaches(legion.canton):
            return Problem("unsupplied")
        return None

    def run(self, play: Play, command: Command) -> None:
        restore(play, play.world.legions[self.legion], play.world.settings.muster)
