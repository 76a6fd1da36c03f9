"""The avatar that a state starts with, and raising its powers."""

from collections.abc import Iterator
from typing import ClassVar, Self

from rules.court.orders import CourtOrder, no_such_entry
from rules.world.catalogue.entries import POWERS, TOP_LEVEL, Level, PowerId, PowerName
from rules.world.catalogue.purse import Purse
from rules.world.ids import EntryId, StateId
from rules.world.play import Event, Play, Problem, Question, Reply
from rules.world.position import Position


class AvatarChosen(Event, frozen=True):
    powers: dict[PowerId, int]
    perks: tuple[EntryId, ...]


class PowerRaised(Event, frozen=True):
    power: PowerId
    level: int


class ChooseAvatar(Reply, frozen=True):
    """Asked on turn 1. The options are the presets, but any build within the budget will do."""

    early: ClassVar[bool] = True

    powers: dict[PowerId, Level] = {}
    perks: tuple[EntryId, ...] = ()

    @property
    def topic(self) -> str:
        return "avatar"

    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator[Question]:
        if position.turn == 1:
            presets = position.codex.catalogue.presets.values()
            options = tuple(cls(preset.powers, preset.perks) for preset in presets)
            yield Question("avatar", None, options, options[0], 1)

    def flaw(self, position: Position, state: StateId, question: Question) -> Problem | None:
        catalogue, customs = position.codex.catalogue, position.codex.customs
        if self in question.options:
            return None
        if any(perk not in catalogue.perks for perk in self.perks):
            return no_such_entry()
        if len(self.perks) > min(customs.avatar_perks, len(set(self.perks))):
            return Problem("too_many_perks", amount=customs.avatar_perks)
        if max(self.powers.values(), default=0) > customs.avatar_level:
            return Problem("avatar_too_mighty", amount=customs.avatar_level)
        over = catalogue.avatar_cost(self.powers, self.perks) - customs.avatar_points
        return Problem("over_budget", amount=over) if over > 0 else None

    def run(self, play: Play, state: StateId) -> None:
        powers = {power: self.powers[power] for power in POWERS if self.powers.get(power)}
        play.court.amend(state, powers=powers, perks=self.perks)
        play.confide(state, AvatarChosen(powers, self.perks))


def power_price(position: Position, power: PowerName, level: int) -> Purse:
    """What reaching a level costs: the power's two resources by turns."""
    paid_in = position.codex.catalogue.powers[power].paid_in
    return Purse.of(paid_in[n % 2] for n in range(level * position.codex.customs.power_price))


class RaisePower(CourtOrder, frozen=True):
    power: PowerId

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        return map(cls, POWERS)

    def replaces(self, other: object) -> bool:
        return False

    def objection(self, position: Position, state: StateId) -> Problem | None:
        if position.household(state).level(self.power) == TOP_LEVEL:
            return Problem("top_level", lasting=True, entry=self.power)
        return None

    def price(self, position: Position, state: StateId) -> Purse:
        return power_price(position, self.power, position.household(state).level(self.power) + 1)

    def perform(self, play: Play, state: StateId) -> None:
        household = play.world.household(state)
        level = household.level(self.power) + 1
        play.court.amend(state, powers=household.powers | {self.power: level})
        play.confide(state, PowerRaised(self.power, level))


def too_weak(position: Position, state: StateId, power: PowerName, level: int) -> Problem | None:
    if position.household(state).level(power) < level:
        return Problem("power_too_low", entry=power, amount=level)
    return None
