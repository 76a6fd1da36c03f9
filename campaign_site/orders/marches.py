"""Marches planned over several turns. Each leg is an ordinary order, chosen from a view alone."""

from collections.abc import Container, Iterator
from itertools import chain
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from campaign_site.orders.routing import Leg, legs_to
from campaign_site.reports.wording import Teller
from rules.field.marching import March
from rules.rehearsal import imagine
from rules.world.ids import CantonId, LegionId
from rules.world.pieces import Command, Legion
from rules.world.position import Position, View

Ending = Literal["arrived", "contact", "blocked", "lost", "caretaker", "no_slot"]
# The endings that leave the player something to decide.
HALTS = ("contact", "blocked")


class LongMarch(Struct, frozen=True, omit_defaults=True):
    legion: LegionId
    name: str
    goal: CantonId
    # This turn's first, then those expected. None are left once it has ended.
    legs: list[Leg] = []
    slot: int = 0
    # Enemies that were near when this leg was chosen, and so are no news.
    known: list[LegionId] = []
    ending: Ending | None = None

    @classmethod
    def of(cls, position: Position, legion: Legion, goal: CantonId, legs: list[Leg]) -> Self:
        known = [enemy.id for enemy in _enemies_near(position, legion)]
        return cls(legion.id, legion.name, goal, legs, known=known)

    @property
    def leg(self) -> March:
        return March(self.legion, self.legs[0])

    @property
    def beyond(self) -> Leg:
        """The way on, from where this turn's leg ends."""
        return self.legs[0][-1], *chain(*self.legs[1:])

    def news(self, teller: Teller) -> str:
        return teller.say("long_march", self.ending or "", self)

    def ended(self, ending: Ending) -> Self:
        return replace(self, legs=[], known=[], ending=ending)


def _enemies_near(position: Position, legion: Legion) -> Iterator[Legion]:
    for canton in position.board.in_map_order(position.board.horizon(legion.canton)):
        other = position.at(canton)
        if other and position.treaties.hostile(legion.state, other.state):
            yield other


def _is_in_contact(view: View, legion: Legion, march: LongMarch) -> bool:
    beside = view.board[legion.canton].neighbours
    return legion.pinned or any(
        enemy.canton in beside or enemy.id not in march.known
        for enemy in _enemies_near(view, legion)
    )


def _renamed(view: View, command: Command, march: LongMarch) -> LongMarch:
    """A legion takes a new id when decoys are made of it."""
    copied = {decoy.of for decoy in view.household(command.state).decoys}
    heirs = (x.id for x in view.legions_of(command) if x.id in copied and x.name == march.name)
    return (
        march if march.legion in view.legions else replace(march, legion=next(heirs, march.legion))
    )


def _ending(
    view: View, command: Command, march: LongMarch, battles: Container[CantonId]
) -> Ending | None:
    legion, halt = view.legions.get(march.legion), march.legs[0][-1]
    if not legion or legion not in view.legions_of(command):
        return "lost"
    if legion.canton == march.goal:
        return "arrived"
    if halt in battles or _is_in_contact(view, legion, march):
        return "contact"
    if legion.canton != halt:
        return "blocked"
    return "no_slot" if march.slot > view.slots(command) else None


def march_on(
    view: View, command: Command, marches: list[LongMarch], battles: Container[CantonId]
) -> Iterator[LongMarch]:
    """Last turn's marches, in slot order, each with its next leg or the cause of its ending."""
    world = imagine(view)
    for march in (_renamed(view, command, each) for each in marches):
        if ending := _ending(view, command, march, battles):
            yield march.ended(ending)
            continue
        legion = world.legions[march.legion]
        if legs := legs_to(world, legion, march.goal):
            yield replace(LongMarch.of(view, legion, march.goal, legs), slot=march.slot)
            # So that two of them do not make for one canton.
            world.place(replace(legion, canton=legs[0][-1]))
        else:
            defended = legs == [] and march.goal in world.garrisons and not world.at(march.goal)
            yield march.ended("contact" if defended else "blocked")
