"""Every way that a clash can go, found by fighting it with each fall of its dice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple, Protocol, TypeVar

from rules.contests.clash import ROLES, Clash, Fighter, Winner, fight
from rules.dice import Dice

Rolls = Mapping[str, int]

THROWAWAY = "forecast"
D6 = range(1, 7)
SAMPLED_CLASHES = 500


class LoadedDice(Dice):
    """Dice that fall as told. Any other roll comes from a throwaway seed, and is noted."""

    def __init__(self, rolls: Rolls, trial: int = 0) -> None:
        super().__init__(THROWAWAY, trial)
        self.rolls = dict(rolls)
        self.untold: list[tuple[str, range]] = []

    def between(self, label: str, low: int, high: int) -> int:
        if label not in self.rolls:
            self.untold.append((label, range(low, high + 1)))
            self.rolls[label] = super().between(label, low, high)
        return self.rolls[label]


class Fall(NamedTuple):
    """One result of a clash, with some rolls that bring it about."""

    chance: Fraction
    winner: Winner
    losses: tuple[int, int]
    rolls: Rolls
    exact: bool


Fought = tuple[Fraction, Clash, Rolls]
Fighting = Callable[[LoadedDice], Clash]


@lru_cache(maxsize=512)
def falls(fighters: tuple[Fighter, Fighter], label: str, rout: int | None) -> tuple[Fall, ...]:
    def fighting(dice: LoadedDice) -> Clash:
        return fight(*fighters, dice, label, luck=True, rout=rout)

    # A tie for precedence is rolled again without end, so those dice cannot be counted out.
    exact = not fighting(LoadedDice({})).precedence
    found: dict[tuple[Winner, tuple[int, int]], Fall] = {}
    for chance, clash, rolls in _counted(fighting, label) if exact else _sampled(fighting):
        result = clash.winner, clash.losses
        chance += found[result].chance if result in found else 0
        found[result] = Fall(chance, *result, rolls, exact)
    return tuple(found.values())


def _counted(fighting: Fighting, label: str) -> Iterator[Fought]:
    # The 36 throws for advantage differ only in who gains it, so one stands for each kind.
    kinds: dict[str | None, list[Rolls]] = {}
    for throw in product(D6, D6):
        rolls = {f"advantage/{label}/{role}": die for role, die in zip(ROLES, throw, strict=True)}
        advantage = fighting(LoadedDice(rolls)).advantage
        kinds.setdefault(advantage.to if advantage else None, []).append(rolls)
    for throws in kinds.values():
        yield from _onward(fighting, throws[0], Fraction(len(throws), len(D6) ** 2))


def _onward(fighting: Fighting, rolls: Rolls, chance: Fraction) -> Iterator[Fought]:
    clash = fighting(dice := LoadedDice(rolls))
    if not dice.untold:
        yield chance, clash, rolls
        return
    label, faces = dice.untold[0]
    for face in faces:
        yield from _onward(fighting, {**rolls, label: face}, chance / len(faces))


def _sampled(fighting: Fighting) -> Iterator[Fought]:
    for trial in range(SAMPLED_CLASHES):
        dice = LoadedDice({}, trial)
        yield Fraction(1, SAMPLED_CLASHES), fighting(dice), dice.rolls


class Result(Protocol):
    @property
    def chance(self) -> Fraction: ...
    @property
    def winner(self) -> Winner | None: ...
    @property
    def losses(self) -> tuple[int, int]: ...


R = TypeVar("R", bound=Result)


def chance_of(results: Sequence[Result], winner: Winner | None) -> Fraction:
    return sum((each.chance for each in results if each.winner == winner), Fraction())


def likeliest(results: Sequence[R]) -> R:
    """Of the results with the likeliest winner, the middle one by losses."""
    if len(results) == 1:
        return results[0]
    winners = dict.fromkeys(each.winner for each in results)
    winner = max(winners, key=lambda each: chance_of(results, each))
    alike = [each for each in results if each.winner == winner]
    left = chance_of(alike, winner) / 2
    for result in sorted(alike, key=lambda each: each.losses[0] - each.losses[1]):
        if (left := left - result.chance) <= 0:
            break
    return result
