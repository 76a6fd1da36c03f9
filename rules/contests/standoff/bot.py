"""The bot: a solved mix for two seats, and a rule of thumb for more."""

from bisect import bisect_left
from functools import cache
from importlib.resources import files
from itertools import accumulate

import msgspec

from rules.contests.standoff.table import Attack, Choice, Gain, Guess, Seat, Standoff
from rules.dice import Dice

# The book treats more forces as this many.
BOOK_FORCES = 12
# Among three or more seats: how often it gains when it may, and guesses that it is attacked.
GAIN_ODDS = 0.9
ATTACK_FEARED = 0.6


def bot_choice(standoff: Standoff, seat_id: str, dice: Dice, label: str) -> Choice:
    """A legal choice for one of `standoff.choosers`. Every roll's label starts with `label`."""
    seat, rivals = standoff.seat(seat_id), standoff.rivals(seat_id)
    if len(rivals) == 1:
        return _duel(seat, rivals[0], dice, label)
    return _free_for_all(seat, rivals, dice, label)


def mix(seat: Seat, rival: Seat) -> list[int]:
    """The weight of each size of attack or guess, from 0. An attack of 0 is a gain."""
    return _book()[position(seat, rival)]


def position(seat: Seat, rival: Seat) -> str:
    """Such as "3t v 2": three forces that have just trained, against two."""
    return " v ".join(
        f"{min(side.forces, BOOK_FORCES)}{'t' if side.trained and side.forces > 1 else ''}"
        for side in (seat, rival)
    )


def _duel(seat: Seat, rival: Seat, dice: Dice, label: str) -> Choice:
    ends = list(accumulate(mix(seat, rival)))
    size = bisect_left(ends, dice.between(f"{label}/size", 1, ends[-1]))
    if seat.forces == 1:
        return Guess(size)
    return Attack(rival.id, size) if size else Gain()


def _free_for_all(seat: Seat, rivals: list[Seat], dice: Dice, label: str) -> Choice:
    """Grow while the others fight, and between gains fall on the weakest."""
    if seat.forces == 1:
        feared = dice.pick(f"{label}/rival", rivals).forces
        comes = feared > 1 and dice.fraction(f"{label}/comes") < ATTACK_FEARED
        return Guess(dice.between(f"{label}/size", 1, feared) if comes else 0)
    if not seat.trained and dice.fraction(f"{label}/gain") < GAIN_ODDS:
        return Gain()
    fewest = min(rival.forces for rival in rivals)
    target = dice.pick(f"{label}/rival", [rival for rival in rivals if rival.forces == fewest])
    size = dice.between(f"{label}/size", 1, 2) if fewest == 1 else seat.forces
    return Attack(target.id, size)


@cache
def _book() -> dict[str, list[int]]:
    book = files(__package__).joinpath("book.json")
    return msgspec.json.decode(book.read_bytes(), type=dict[str, list[int]])
