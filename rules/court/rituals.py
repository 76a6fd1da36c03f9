from collections.abc import Iterator
from typing import Self

from rules.court.aiming import Aimed, aims
from rules.court.orders import no_such_entry
from rules.court.powers import too_weak
from rules.world.catalogue.entries import Ritual
from rules.world.catalogue.purse import Purse
from rules.world.ids import EntryId, StateId
from rules.world.play import Event, Play, Problem
from rules.world.position import Position

HOSTILE = ("rival", "enemy", "legion")


class RitualRolled(Event, frozen=True):
    """For the caster, who learns the target's total but not how much of it was resistance."""

    ritual: EntryId
    rolls: tuple[int, int]
    power: int
    against: int

    @property
    def total(self) -> int:
        return sum(self.rolls) + self.power


class RitualSuffered(Event, frozen=True):
    ritual: EntryId


class RitualResisted(Event, frozen=True):
    """Only a ritual that fails gives its caster away."""

    ritual: EntryId
    caster: StateId


class PerformRitual(Aimed, frozen=True):
    ritual: EntryId

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        household = position.household(state)
        for key, ritual in position.codex.catalogue.rituals.items():
            if ritual.level <= household.level(ritual.power):
                yield from (cls(key, **aim) for aim in aims(position, state, ritual.aim))

    def replaces(self, other: object) -> bool:
        return isinstance(other, PerformRitual) and other.ritual == self.ritual

    def objection(self, position: Position, state: StateId) -> Problem | None:
        if not (ritual := position.codex.catalogue.rituals.get(self.ritual)):
            return no_such_entry()
        problem = self.misaimed(position, state, ritual.aim)
        if problem and problem.lasting:
            return problem
        if self.ritual in position.household(state).performed:
            return Problem("already_performed", entry=self.ritual)
        return too_weak(position, state, ritual.power, ritual.level) or problem

    def price(self, position: Position, state: StateId) -> Purse:
        return position.codex.catalogue.rituals[self.ritual].price

    def perform(self, play: Play, state: StateId) -> None:
        ritual = play.court.codex.catalogue.rituals[self.ritual]
        play.court.amend(state, performed=(*play.world.household(state).performed, self.ritual))
        if ritual.aim not in HOSTILE or self._prevails(play, state, ritual):
            self.work(play, state, self.ritual, ritual)

    def _prevails(self, play: Play, state: StateId, ritual: Ritual) -> bool:
        if play.rehearsing or not self.finds_its_mark(play, state, self.ritual, ritual.aim):
            return False
        world = play.world
        power = world.household(state).level(ritual.power) + world.boon(state, "potency")
        if self.target:
            resistance = world.boon(self.target, "resistance")
        else:
            resistance = world.legions[self.subject or ""].level // 2
        a, b, c, d = (play.dice.d6(f"ritual/{state}/{play.phase}/{die}") for die in range(4))
        rolled = RitualRolled(self.ritual, (a, b), power, c + d + resistance)
        play.confide(state, rolled)
        prevails = rolled.total > rolled.against
        if self.target:
            told = RitualSuffered(self.ritual) if prevails else RitualResisted(self.ritual, state)
            play.confide(self.target, told)
        return prevails
