"""The verbs of the game (steps, orders, replies, events) and the table they are played on."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import ClassVar, NamedTuple, Self

from msgspec import Struct

from rules.dice import Dice
from rules.world.catalogue.purse import Purse
from rules.world.households import Court
from rules.world.ids import CantonId, EntryId, LegionId, StateId
from rules.world.pieces import Command, Legion, Troops
from rules.world.position import Position, World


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
    # Nothing else in the turn could lift it, so the order is refused when given.
    lasting: bool = False
    state: StateId | None = None
    canton: CantonId | None = None
    amount: int | None = None
    least: int | None = None
    entry: EntryId | None = None
    price: Purse | None = None


class IllegalStepError(ValueError):
    """A step that cannot be taken at all, unlike an order, which merely fails."""


class Victory(NamedTuple):
    battle: str
    canton: CantonId
    state: StateId
    # The winning principal as it went into battle: a legion, or a garrison.
    troops: Troops
    beaten_level: int


class Play:
    """A step under way: the world it changes, its dice, and what has happened so far."""

    def __init__(self, world: World, dice: Dice, *, rehearsing: bool = False) -> None:
        self.world = world
        self.dice = dice
        self.dispatches: list[Dispatch] = []
        self.phase = 0
        self.marched: set[LegionId] = set()
        self.rehearsing = rehearsing
        # What the field leaves for the court: battles won, legions lost and before whom, and
        # how many of the dispatches the court has read.
        self.victories: list[Victory] = []
        self.fallen: list[tuple[Legion, tuple[StateId | None, ...]]] = []
        self.noted = 0

    def fork(self, dice: Dice) -> Self:
        """One that goes on from here with other dice, and leaves this one as it is."""
        fork = type(self)(self.world.copy(), dice, rehearsing=self.rehearsing)
        fork.dispatches, fork.marched = self.dispatches.copy(), self.marched.copy()
        fork.victories, fork.fallen = self.victories.copy(), self.fallen.copy()
        fork.phase, fork.noted = self.phase, self.noted
        return fork

    @property
    def court(self) -> Court:
        assert self.world.court
        return self.world.court

    def announce(self, event: Event) -> None:
        self.dispatches.append((None, event))

    def confide(self, state: StateId, event: Event) -> None:
        self.dispatches.append(((state,), event))

    def show(self, states: Iterable[StateId | None], event: Event) -> None:
        """For these states and their allies, or for everyone where there is no fog."""
        sides = {ally: None for state in states if state for ally in self.world.side(state)}
        self.dispatches.append((tuple(sides) if self.world.settings.fog else None, event))

    def report(self, state: StateId, event: Event) -> None:
        """A legion's routine news. At court it is its state's alone, as decoys have none."""
        if self.world.court:
            self.confide(state, event)
        else:
            self.show([state], event)


# Some of a step.
Part = Callable[[Play], None]


class Verb(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Something a player or umpire says."""


class Step(Verb, frozen=True, tag_field="step", tag=snake_case):
    def run(self, play: Play) -> None:
        raise NotImplementedError


class Order(Verb, frozen=True, tag_field="order", tag=snake_case):
    """Subclass this anywhere in `court`, `field` or `politics`: records, bots and pages have it."""

    @classmethod
    def candidates(cls, position: Position, command: Command) -> Iterator[Self]:
        """The orders of this kind that are worth offering."""
        raise NotImplementedError

    @classmethod
    def candidates_for(
        cls, position: Position, command: Command, legion: LegionId | None
    ) -> Iterator[Self]:
        """Those for one legion, or for none. Override it where the others' are costly to find."""
        orders = cls.candidates(position, command)
        return (order for order in orders if getattr(order, "legion", None) == legion)

    def replaces(self, other: "Order") -> bool:
        """Whether giving it should take the place of an order already given."""
        return self == other

    def obstacle(self, position: Position, command: Command) -> Problem | None:
        """What stops it. Lasting problems are looked for first."""
        raise NotImplementedError

    def run(self, play: Play, command: Command) -> Problem | None:
        """Carries it out, or returns a problem that only the turn under way could show."""
        raise NotImplementedError


class Reply(Verb, frozen=True, tag_field="reply", tag=snake_case):
    """A choice that takes no slot. Its kinds are found as those of orders are."""

    # Whether it is asked only at court, and whether it takes effect before the rest.
    courtly: ClassVar[bool] = True
    early: ClassVar[bool] = False

    @property
    def topic(self) -> str:
        """Replies on one topic answer the same question, so each replaces the last."""
        raise NotImplementedError

    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator["Question"]:
        """Those now open. Where several kinds answer one question, only one of them asks it."""
        return iter(())

    def flaw(self, position: Position, state: StateId, question: "Question") -> Problem | None:
        return None if self in question.options else Problem("not_an_option")

    def run(self, play: Play, state: StateId) -> None:
        raise NotImplementedError


class Question(NamedTuple):
    kind: str
    # What it is about, to be worded and shown.
    about: Struct | None
    options: tuple[Reply, ...]
    # What silence means.
    default: Reply
    # The last turn in which it can be answered.
    due: int

    @property
    def topic(self) -> str:
        return self.default.topic
