"""Twists: a neutral legion with a story and a prize, and those who come for it."""

from msgspec import Struct

from rules.contests.standoff import Standoff
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import Legion

# The standoff's last seat. No state may have this id.
NEUTRALS = "~neutrals"


class Contender(Struct, frozen=True, gc=False):
    state: StateId
    # The legion that it came with. None in the view of another side.
    legion: LegionId | None


class Contest(Struct, frozen=True):
    """Several sides at one twist."""

    opened: int
    # Each side's contenders, under the state that arrived first, which makes the seat's choices.
    seats: dict[StateId, tuple[Contender, ...]]
    standoff: Standoff
    # The turn in which the umpire last sent it to the table.
    tabled: int | None = None

    @property
    def contenders(self) -> list[Contender]:
        return [contender for side in self.seats.values() for contender in side]

    def states(self, *seats: str) -> tuple[StateId, ...]:
        return tuple(each.state for seat in seats for each in self.seats.get(seat, ()))


class Twist(Struct, frozen=True):
    title: str
    story: str
    # The neutral legion with the strength that was announced.
    legion: Legion
    prize: int
    last_turn: int
    # In the order they came, until a closing finds the twist free to be contested.
    arrivals: tuple[Contender, ...] = ()
    contest: Contest | None = None

    @property
    def id(self) -> LegionId:
        return self.legion.id

    @property
    def canton(self) -> CantonId:
        return self.legion.canton
