"""The seats round the table and what each may choose."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import Meta, Struct

STARTING_FORCES = 2
LAST_ROUND = 20
# Twelve players and the neutrals.
MOST_SEATS = 13
FORCES_LIMIT = 1_000


class IllegalChoiceError(ValueError):
    """The message is one line, and names the round and the seat."""


class _Choice(Struct, frozen=True, gc=False, tag_field="choice", forbid_unknown_fields=True):
    pass


class Gain(_Choice, frozen=True, tag="gain"):
    pass


class Attack(_Choice, frozen=True, tag="attack"):
    target: str
    forces: int


class Guess(_Choice, frozen=True, tag="guess"):
    forces: int


Choice = Gain | Attack | Guess

StartingForces = Annotated[
    dict[str, Annotated[int, Meta(ge=1, le=FORCES_LIMIT)]],
    Meta(min_length=2, max_length=MOST_SEATS),
]


class Seat(Struct, frozen=True, gc=False, omit_defaults=True):
    id: str
    forces: int
    # It chose to gain in the last round, so it may not in this one.
    trained: bool = False


class Standoff(Struct, frozen=True):
    """All of it is public. Seats run clockwise, and those that are out stay, with no forces."""

    seats: tuple[Seat, ...]
    leader: str
    played: int = 0
    # In seat order. Several is a tie.
    winners: tuple[str, ...] = ()

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def forces(self) -> dict[str, int]:
        return {seat.id: seat.forces for seat in self.seats}

    @property
    def choosers(self) -> tuple[str, ...]:
        """The seats that the next round waits for."""
        return () if self.over else tuple(seat.id for seat in self.seats if seat.forces)

    def seat(self, seat_id: str) -> Seat:
        return next(seat for seat in self.seats if seat.id == seat_id)

    def rivals(self, seat_id: str) -> list[Seat]:
        """The other seats still in, clockwise from this one."""
        at = self.seats.index(self.seat(seat_id))
        return [seat for seat in self.seats[at + 1 :] + self.seats[:at] if seat.forces]

    def choices(self, seat_id: str) -> list[Choice]:
        """What the seat may choose, less the guesses above every rival's forces."""
        if seat_id not in self.choosers:
            return []
        seat, rivals = self.seat(seat_id), self.rivals(seat_id)
        if seat.forces == 1:
            return [Guess(size) for size in range(max(rival.forces for rival in rivals) + 1)]
        attacks = [Attack(rival.id, size) for rival in rivals for size in range(1, seat.forces + 1)]
        return [*attacks] if seat.trained else [Gain(), *attacks]

    def fault(self, seat_id: str, choice: Choice) -> str | None:
        """Why the seat may not choose this, or None if it may. Fit to show to the player."""
        forces = self.forces
        if self.over:
            return "the standoff is over"
        if not forces.get(seat_id):
            return "this seat is out" if seat_id in forces else "there is no such seat"
        if forces[seat_id] == 1 and not isinstance(choice, Guess):
            return "a seat with one force can only guess"
        match choice:
            case Guess() if forces[seat_id] > 1:
                return "only a seat with exactly one force may guess"
            case Guess(size) if size < 0:
                return "a guess is 0 or more"
            case Gain() if self.seat(seat_id).trained:
                return "a seat may not gain two rounds running"
            case Attack():
                return _attack_fault(seat_id, choice, forces)
        return None


def start(seats: Iterable[str]) -> Standoff:
    """A new standoff for these seats, clockwise from the first leader."""
    ids = list(seats)
    if not 2 <= len(set(ids)) == len(ids) <= MOST_SEATS:
        raise ValueError(f"a standoff has 2 to {MOST_SEATS} different seats")
    return seated(dict.fromkeys(ids, STARTING_FORCES))


def seated(forces: Mapping[str, int]) -> Standoff:
    return Standoff(tuple(Seat(*seat) for seat in forces.items()), leader=next(iter(forces)))


def _attack_fault(seat_id: str, attack: Attack, forces: dict[str, int]) -> str | None:
    if attack.target == seat_id:
        return "a seat cannot attack itself"
    if not forces.get(attack.target):
        return "the target is out" if attack.target in forces else "the target is not at the table"
    if not 1 <= attack.forces <= forces[seat_id]:
        return f"this seat can attack with 1 to {forces[seat_id]} forces, not {attack.forces}"
    return None
