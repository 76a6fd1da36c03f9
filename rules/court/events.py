from collections.abc import Iterator
from typing import Self

from rules.court.aiming import Aimed, aims
from rules.court.deck import discard
from rules.court.orders import no_such_entry
from rules.world.catalogue.purse import Purse
from rules.world.ids import EntryId, StateId
from rules.world.play import Event, Play, Problem
from rules.world.position import Position


class EventPlayed(Event, frozen=True):
    state: StateId
    card: EntryId
    target: StateId | None = None


class PlayEvent(Aimed, frozen=True):
    """It is public, and nothing resists it."""

    card: EntryId

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        for key in position.household(state).hand:
            card = position.codex.catalogue.events[key]
            yield from (cls(key, **aim) for aim in aims(position, state, card.aim))

    def replaces(self, other: object) -> bool:
        return isinstance(other, PlayEvent) and other.card == self.card

    def objection(self, position: Position, state: StateId) -> Problem | None:
        if not (card := position.codex.catalogue.events.get(self.card)):
            return no_such_entry()
        in_hand = self.card in position.household(state).hand
        problem = self.misaimed(position, state, card.aim)
        return problem or (None if in_hand else Problem("not_in_hand", entry=self.card))

    def price(self, position: Position, state: StateId) -> Purse:
        return position.codex.catalogue.events[self.card].price

    def perform(self, play: Play, state: StateId) -> None:
        card = play.court.codex.catalogue.events[self.card]
        discard(play, state, self.card, "played")
        play.announce(EventPlayed(state, self.card, self.target))
        if play.rehearsing or self.finds_its_mark(play, state, self.card, card.aim):
            self.work(play, state, self.card, card)
