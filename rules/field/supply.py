"""Supply, recovery and mustering."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from rules.field.ground import bleed, not_in_command
from rules.world.board import Board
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


def supply_lines(position: Position, state: StateId) -> set[CantonId]:
    """The side's cantons that a chain of its own joins to one of its strongholds."""
    side = position.side(state)
    return _lines_within(position.lands([side])[side], position.board)


def _lines_within(land: set[CantonId], board: Board) -> set[CantonId]:
    return board.spread(land & board.strongholds.keys(), land)


def is_supplied(position: Position, canton: CantonId, lines: set[CantonId]) -> bool:
    if not position.settings.supply or canton in lines:
        return True
    return not lines.isdisjoint(position.board[canton].neighbours)


def starve(play: Play) -> None:
    world = play.world
    legions = world.in_regent_order()
    sides = {world.side(state) for state in {legion.state for legion in legions} if state}
    lines = {side: _lines_within(land, world.board) for side, land in world.lands(sides).items()}
    for legion in legions:
        assert legion.state is not None
        if not (
            legion.pinned or is_supplied(world, legion.canton, lines[world.side(legion.state)])
        ):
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
        if not is_supplied(position, legion.canton, supply_lines(position, command.state)):
            return Problem("unsupplied")
        return None

    def run(self, play: Play, command: Command) -> None:
        restore(play, play.world.legions[self.legion], play.world.settings.muster)
