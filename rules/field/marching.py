from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta
from msgspec.structs import replace

from rules.field.engagements import attack
from rules.field.ground import Halt, meet, not_in_command, take
from rules.field.routes import best_routes
from rules.field.twists import arrive
from rules.world.ids import CantonId, LegionId
from rules.world.pieces import THOUSAND, Banner, Command, Legion
from rules.world.play import Event, Order, Play, Problem
from rules.world.position import Position

HaltCause = Halt | Literal["battle_while_passing", "cannot_stop", "twist"]


class Marched(Event, frozen=True):
    """`route` runs from where it stood to where it stopped; it may go on to attack."""

    legion: Banner
    route: tuple[CantonId, ...]
    forced: bool = False
    attacks: CantonId | None = None


class MarchHalted(Event, frozen=True):
    legion: Banner
    canton: CantonId
    short_of: CantonId
    cause: HaltCause


class Walk(NamedTuple):
    # From its own canton to the last that it entered.
    route: tuple[CantonId, ...]
    entered: list[CantonId]
    # The canton that ended the march early, and how.
    stop: tuple[CantonId, HaltCause | Literal["battle"]] | None


def walk(position: Position, legion: Legion, path: tuple[CantonId, ...]) -> Walk:
    entered: list[CantonId] = []
    reached = 0
    stop: tuple[CantonId, HaltCause | Literal["battle"]] | None = None
    for place, canton in enumerate(path):
        meeting = meet(position, legion, canton)
        if meeting == "enter":
            entered.append(canton)
            reached, stop = place + 1, None
        elif meeting == "pass":
            stop = canton, "cannot_stop"
        else:
            stop = canton, "battle_while_passing" if meeting == "battle" and stop else meeting
            break
    return Walk((legion.canton, *path[:reached]), entered, stop)


class March(Order, frozen=True):
    legion: LegionId
    path: Annotated[tuple[CantonId, ...], Meta(max_length=1_000)]
    forced: bool = False

    @classmethod
    def candidates(cls, position: Position, command: Command) -> Iterator[Self]:
        for legion in position.legions_of(command):
            yield from cls.candidates_for(position, command, legion.id)

    @classmethod
    def candidates_for(
        cls, position: Position, command: Command, legion: LegionId | None
    ) -> Iterator[Self]:
        if legion and not not_in_command(position, command, legion):
            for route in best_routes(position, position.legions[legion]).values():
                yield cls(legion, route.path, route.forced)

    def replaces(self, other: Order) -> bool:
        return isinstance(other, March) and other.legion == self.legion

    def obstacle(self, position: Position, command: Command) -> Problem | None:
        if problem := not_in_command(position, command, self.legion):
            return problem
        legion = position.legions[self.legion]
        if problem := self._flaw_in_path(position, legion):
            return problem
        if legion.pinned:
            return Problem("pinned")
        if self.forced and legion.men <= THOUSAND:
            return Problem("too_few_to_force")
        return None

    def _flaw_in_path(self, position: Position, legion: Legion) -> Problem | None:
        board = position.board
        if not self.path:
            return Problem("no_path", lasting=True)
        costs, cost = position.entry_costs(legion), 0
        cantons = [board.cantons[canton] for canton in self.path]
        for canton in cantons:
            if canton.terrain == "impassable":
                return Problem("impassable", lasting=True, canton=canton.id)
            cost += costs[canton.terrain]
        for canton, following in pairwise(cantons):
            if following.id not in canton.neighbours:
                return Problem("broken_path", lasting=True, canton=following.id)
        if len(self.path) > 1 and cost > legion.move + self.forced:
            # At court a reply or an attachment may yet speed it: by a move, or over rough ground.
            hopeless = not position.court or len(self.path) > legion.move + self.forced + 1
            return Problem("too_far", lasting=hopeless, amount=cost)
        first = self.path[0]
        if first not in board[legion.canton].neighbours:
            # A battle may yet push it, or carry it, one canton before its phase.
            may_shift = legion.pinned or position.settings.rout is not None
            lasting = not (may_shift and first in board.horizon(legion.canton))
            return Problem("broken_path", lasting=lasting, canton=first)
        return None

    def run(self, play: Play, command: Command) -> Problem | None:
        if self.legion in play.marched:
            return Problem("already_marched")
        play.marched.add(self.legion)
        legion = play.world.legions[self.legion]
        route, entered, stop = walk(play.world, legion, self.path)
        men = legion.men - (THOUSAND if self.forced else 0)
        legion = play.world.place(replace(legion, canton=route[-1], men=men))
        foe = play.world.at(stop[0]) if stop and stop[1] == "battle" else None
        if foe and (twist := play.world.twists.get(foe.id)):
            arrive(play.world, twist, command.state, legion.id)
            stop = foe.canton, "twist"
        attacks = stop[0] if stop and stop[1] == "battle" else None
        play.confide(command.state, Marched(legion.banner, route, self.forced, attacks))
        for canton in entered:
            take(play, canton, command.state)
        if stop:
            canton, cause = stop
            if cause == "battle":
                attack(play, legion, canton, f"battle/{legion.id}")
            else:
                play.confide(
                    command.state, MarchHalted(legion.banner, legion.canton, canton, cause)
                )
        return None
