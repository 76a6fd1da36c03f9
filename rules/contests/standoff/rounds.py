"""One round: the joint reveal and the five steps that follow it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from rules.contests.standoff.table import (
    LAST_ROUND,
    Attack,
    Choice,
    Gain,
    Guess,
    IllegalChoiceError,
    Seat,
    Standoff,
)

Cause = Literal[
    "crowded_out",  # its attack of `forces` on `other` did not count
    "guessed_right",  # it guessed the attack of `forces` by `other`, or 0 by nobody
    "guessed_idly",  # it guessed `forces`, but nobody attacked
    "caught",  # its attack of `forces` destroyed `other`, who guessed wrong
    "overran",  # it destroyed all the `forces` defending `other`, and lost none
    "repulsed",  # it and `other`, whom it attacked, each lost `forces`
    "gain_failed",  # `other` overran it while it trained
    "gained",  # by training or by a right guess
    "stole",  # it took a force from `other`, who had no defenders
    "found_nothing",  # `other` had no defenders, and no force left to steal
    "out",
    "spoils",  # it gained a force for putting `other` out
]


class Fact(Struct, frozen=True, gc=False, omit_defaults=True):
    cause: Cause
    seat: str
    other: str | None = None
    forces: int = 0


class Round(Struct, frozen=True):
    choices: dict[str, Choice]
    # In the order they happened.
    facts: tuple[Fact, ...]
    after: Standoff


def play_round(standoff: Standoff, choices: Mapping[str, Choice]) -> Round:
    """Needs a legal choice from every seat still in, or raises IllegalChoiceError."""
    _check(standoff, choices)
    reveal = _Reveal(standoff, choices)
    for step in (reveal.attacks, reveal.gains, reveal.thefts, reveal.exits):
        step()
    in_seat_order = {seat: choices[seat] for seat in standoff.choosers}
    return Round(in_seat_order, tuple(reveal.facts), _next(standoff, choices, reveal.forces))


def _check(standoff: Standoff, choices: Mapping[str, Choice]) -> None:
    place = f"round {standoff.played + 1}"
    if standoff.over:
        raise IllegalChoiceError(f"{place}: the standoff is over")
    for seat, choice in choices.items():
        if reason := standoff.fault(seat, choice):
            raise IllegalChoiceError(f"{place}, seat {seat!r}: {reason}")
    for seat in standoff.choosers:
        if seat not in choices:
            raise IllegalChoiceError(f"{place}, seat {seat!r}: it has made no choice")


class _Reveal:
    """The forces and facts of a round as its steps change them."""

    def __init__(self, standoff: Standoff, choices: Mapping[str, Choice]) -> None:
        self.before = standoff.forces
        self.forces = standoff.forces
        self.facts: list[Fact] = []
        order = [standoff.leader, *(seat.id for seat in standoff.rivals(standoff.leader))]
        self.choices = {seat: choices[seat] for seat in order}
        self.sent = {seat: c for seat, c in self.choices.items() if isinstance(c, Attack)}
        self.gaining = {seat for seat in order if isinstance(choices[seat], Gain)}
        self.thieves: list[str] = []
        # Whose attack counts on each target. Of equals, max keeps the first clockwise.
        self.counted = {
            target: max(
                (seat.id for seat in standoff.rivals(target) if self._sent_at(seat.id, target)),
                key=lambda seat: self.sent[seat].forces,
            )
            for target in {attack.target for attack in self.sent.values()}
        }

    def attacks(self) -> None:
        for seat, choice in self.choices.items():
            if isinstance(choice, Guess) and seat not in self.counted:
                self._unattacked(seat, choice)
            elif isinstance(choice, Attack) and self.counted[choice.target] == seat:
                self._attack(seat, choice.target, choice.forces)
            elif isinstance(choice, Attack):
                self._note("crowded_out", seat, choice.target, choice.forces)

    def gains(self) -> None:
        for seat in self.choices:
            if seat in self.gaining:
                self.forces[seat] += 1
                self._note("gained", seat, forces=1)

    def thefts(self) -> None:
        for thief in self.thieves:
            victim = self.sent[thief].target
            loot = min(1, self.forces[victim])
            self.forces[victim] -= loot
            self.forces[thief] += loot
            self._note("stole" if loot else "found_nothing", thief, victim, loot)

    def exits(self) -> None:
        out = [seat for seat in self.choices if not self.forces[seat]]
        for seat in out:
            self._note("out", seat)
            if seat in self.counted and (victor := self.counted[seat]) not in out:
                self.forces[victor] += 1
                self._note("spoils", victor, seat, 1)

    def _attack(self, seat: str, target: str, size: int) -> None:
        defenders = self._defenders(target)
        if self.choices[target] == Guess(size):
            self.gaining.add(target)
            self._note("guessed_right", target, seat, size)
        elif isinstance(self.choices[target], Guess):
            self.forces[target] -= 1
            self._note("caught", seat, target, size)
        elif defenders == 0:
            self.thieves.append(seat)
        elif defenders < size:
            self.forces[target] -= defenders
            self._note("overran", seat, target, defenders)
            if target in self.gaining:
                self.gaining.remove(target)
                self._note("gain_failed", target, seat)
        else:
            self.forces[seat] -= size
            self.forces[target] -= size
            self._note("repulsed", seat, target, size)

    def _unattacked(self, seat: str, guess: Guess) -> None:
        if guess.forces == 0:
            self.gaining.add(seat)
        self._note("guessed_idly" if guess.forces else "guessed_right", seat, forces=guess.forces)

    def _defenders(self, seat: str) -> int:
        return self.before[seat] - (self.sent[seat].forces if seat in self.sent else 1)

    def _sent_at(self, seat: str, target: str) -> bool:
        return seat in self.sent and self.sent[seat].target == target

    def _note(self, cause: Cause, seat: str, other: str | None = None, forces: int = 0) -> None:
        self.facts.append(Fact(cause, seat, other, forces))


def _next(standoff: Standoff, choices: Mapping[str, Choice], forces: dict[str, int]) -> Standoff:
    seats = tuple(Seat(s, left, isinstance(choices.get(s), Gain)) for s, left in forces.items())
    still_in = tuple(seat.id for seat in seats if seat.forces)
    heirs = (seat.id for seat in standoff.rivals(standoff.leader) if seat.id in still_in)
    played = standoff.played + 1
    over = len(still_in) < 2 or played == LAST_ROUND
    winners = (still_in or standoff.choosers) if over else ()
    return Standoff(seats, next(heirs, standoff.leader), played, winners)
