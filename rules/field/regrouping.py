"""`detach` and `merge` apportion men, full strength and combat values, creating none."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from rules.field.ground import not_in_command
from rules.field.twists import hand_on
from rules.world.briefing import MOST_MEN, Name
from rules.world.ids import CantonId, LegionId
from rules.world.pieces import Banner, Command
from rules.world.play import Event, Order, Play, Problem
from rules.world.position import Position

SHARED = ("men", "full", "ranged", "melee", "infernal")


class Detached(Event, frozen=True):
    legion: Banner
    detachment: Banner
    canton: CantonId
    men: int


class Merged(Event, frozen=True):
    legion: Banner
    into: Banner


class Detach(Order, frozen=True):
    legion: LegionId
    to: CantonId
    men: Annotated[int, Meta(ge=1, le=MOST_MEN)]
    name: Name = ""

    @classmethod
    def candidates(cls, position: Position, command: Command) -> Iterator[Self]:
        for legion in position.legions_of(command):
            for canton in position.board[legion.canton].neighbours:
                yield cls(legion.id, canton, max(1, legion.men // 2))

    def obstacle(self, position: Position, command: Command) -> Problem | None:
        if problem := not_in_command(position, command, self.legion):
            return problem
        legion = position.legions[self.legion]
        if position.board[self.to].terrain == "impassable":
            return Problem("impassable", lasting=True, canton=self.to)
        if legion.bargain:
            return Problem("bound_by_bargain", lasting=True)
        if legion.pinned:
            return Problem("pinned")
        if self.to not in position.board[legion.canton].neighbours:
            return Problem("not_adjacent", canton=self.to)
        if position.owners.get(self.to) not in position.side(command.state):
            return Problem("not_our_canton", canton=self.to)
        if position.at(self.to):
            return Problem("occupied", canton=self.to)
        return Problem("too_few_to_detach", amount=legion.men) if self.men >= legion.men else None

    def run(self, play: Play, command: Command) -> None:
        legion = play.world.legions[self.legion]
        share = {field: getattr(legion, field) * self.men // legion.men for field in SHARED}
        new_id = play.dice.new_id(f"detach/{command.id}/{play.phase}")
        name = self.name.strip() or f"Detachment {new_id[:3].upper()}"
        origins = legion.origins or (legion.id,)
        detachment = replace(legion, id=new_id, name=name, canton=self.to, origins=origins, **share)
        detachment = replace(detachment, abilities=(), attachments=())
        play.world.place(replace(legion, **{f: getattr(legion, f) - share[f] for f in SHARED}))
        play.world.place(detachment)
        play.marched.add(new_id)
        play.show([command.state], Detached(legion.banner, detachment.banner, self.to, self.men))


class Merge(Order, frozen=True):
    """A command gives up its `legion` to any legion of its state, which keeps its own name."""

    legion: LegionId
    into: LegionId

    @classmethod
    def candidates(cls, position: Position, command: Command) -> Iterator[Self]:
        for legion in position.legions_of(command):
            for other in map(position.at, position.board[legion.canton].neighbours):
                if other and other.state == command.state:
                    yield cls(legion.id, other.id)

    def obstacle(self, position: Position, command: Command) -> Problem | None:
        if problem := not_in_command(position, command, self.legion):
            return problem
        legion, into = position.legions[self.legion], position.legions.get(self.into)
        if not into or into.state != command.state or into.id == legion.id:
            return Problem("nothing_to_join", lasting=True)
        if legion.bargain or into.bargain:
            return Problem("bound_by_bargain", lasting=True)
        if legion.pinned or into.pinned:
            return Problem("pinned")
        if into.canton not in position.board[legion.canton].neighbours:
            return Problem("not_adjacent", canton=into.canton)
        return None

    def run(self, play: Play, command: Command) -> None:
        legion, into = play.world.legions[self.legion], play.world.legions[self.into]
        sums = {field: getattr(legion, field) + getattr(into, field) for field in SHARED}
        origins = (into.origins or (into.id,)) + (legion.origins or (legion.id,))
        play.world.remove(legion.id)
        play.world.place(
            replace(
                into,
                level=(legion.level * legion.men + into.level * into.men) // sums["men"],
                move=min(legion.move, into.move),
                origins=tuple(dict.fromkeys(origins)),
                attachments=into.attachments + legion.attachments,
                **sums,
            )
        )
        hand_on(play.world, legion.id, into.id)
        if legion.id in play.marched:
            play.marched.add(into.id)
        play.show([command.state], Merged(legion.banner, into.banner))
