"""The verbs of the game (steps, orders, replies, events) and the table they are played on."""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, Self

from msgspec import Struct

from rules.dice import Dice
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import Command
from rules.world.position import Position, World
from rules.world.treaties import ProposalKind


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


def tag_of(struct: Struct | type[Struct]) -> str:
    """The name under which a step, order, reply or event is written."""
    return str(struct.__struct_config__.tag)


class Event(Struct, frozen=True, tag_field="event", tag=snake_case, omit_defaults=True):
    """A fact with its cause. Its witnesses may read all of it; the site writes the sentence."""


# None is everyone.
Witnesses = tuple[StateId, ...] | None
Dispatch = tuple[Witnesses, Event]


def witnessed(dispatches: Iterable[Dispatch], state: StateId | None) -> list[Event]:
    return [event for witnesses, event in dispatches if witnesses is None or state in witnesses]


class Problem(Struct, frozen=True, omit_defaults=True):
    """Why an order cannot be done, in terms of what its state can see."""

    cause: str
    # No earlier slot, reply or rival's move could cure it, so the order is refused when given.
    lasting: bool = False
    state: StateId | None = None
    canton: CantonId | None = None
    amount: int | None = None


class IllegalStepError(ValueError):
    """A step that cannot be taken at all, unlike an order, which merely fails."""


class Play:
    """A step under way: the world it changes, its dice, and what has happened so far."""

    def __init__(self, world: World, dice: Dice) -> None:
        self.world = world
        self.dice = dice
        self.dispatches: list[Dispatch] = []
        self.phase = 0
        self.marched: set[LegionId] = set()

    def announce(self, event: Event) -> None:
        self.dispatches.append((None, event))

    def confide(self, state: StateId, event: Event) -> None:
        self.dispatches.append(((state,), event))

    def show(self, states: Iterable[StateId | None], event: Event) -> None:
        """For these states and their allies, or for everyone where there is no fog."""
        sides = {ally: None for state in states if state for ally in self.world.side(state)}
        self.dispatches.append((tuple(sides) if self.world.settings.fog else None, event))


class Verb(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something a player or umpire says."""


class Step(Verb, frozen=True, tag_field="step", tag=snake_case):
    def run(self, play: Play) -> None:
        raise NotImplementedError


class Order(Verb, frozen=True, tag_field="order", tag=snake_case):
    """Subclass this anywhere in `field` or `politics`, and records, bots and pages all have it."""

    @classmethod
    def candidates(cls, position: Position, command: Command) -> Iterator[Self]:
        """The orders of this kind that are worth offering."""
        raise NotImplementedError

    def replaces(self, other: "Order") -> bool:
        """Whether giving it should take the place of an order already given."""
        return self == other

    def obstacle(self, position: Position, command: Command) -> Problem | None:
        """What stops it. Lasting problems are looked for first."""
        raise NotImplementedError

    def run(self, play: Play, command: Command) -> Problem | None:
        """Carries it out, or returns a problem that only the turn under way could show."""
        raise NotImplementedError


class Reply(Verb, frozen=True, rename={"sender": "from"}):
    """An answer to all of a sender's proposals of one kind."""

    reply: Literal["accept", "refuse"]
    proposal: ProposalKind
    sender: StateId
