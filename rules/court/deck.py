"""Drawing and discarding event cards, and answering their decrees."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated

from msgspec import Meta

from rules.court.items import forfeit, grant
from rules.court.treasury import spend_any
from rules.politics.ledger import Scored, score
from rules.world.ids import EntryId, StateId
from rules.world.pieces import Item
from rules.world.play import Play, Question, Reply
from rules.world.position import Position

LEAST_IN_HAND, MOST_IN_HAND = 1, 2


def hand_limit(position: Position, state: StateId) -> int:
    return min(MOST_IN_HAND, LEAST_IN_HAND + max(0, position.boon(state, "hand")))


def draw(play: Play, state: StateId, label: str) -> None:
    court = play.court
    held = {card for household in court.households.values() for card in household.hand}
    deck = [card for card in court.codex.catalogue.events if card not in held]
    if set(deck) <= set(court.discards):
        court.discards = ()
    if deck := [card for card in deck if card not in court.discards]:
        grant(play, Item("event", play.dice.pick(f"draw/{label}", deck), state), "drawn")


def discard(play: Play, state: StateId, card: EntryId, cause: str) -> None:
    forfeit(play, Item("event", card, state), cause)
    play.court.discards += (card,)


class Discard(Reply, frozen=True):
    """The cards beyond what a hand holds, oldest first. The default gives up the oldest."""

    cards: Annotated[tuple[EntryId, ...], Meta(max_length=10)]

    @property
    def topic(self) -> str:
        return "discard"

    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator[Question]:
        hand = position.household(state).hand
        if len(hand) > LEAST_IN_HAND and (excess := len(hand) - hand_limit(position, state)) > 0:
            options = tuple(map(cls, combinations(hand, excess)))
            yield Question("discard", None, options, options[0], position.turn)

    def run(self, play: Play, state: StateId) -> None:
        for card in self.cards:
            discard(play, state, card, "discarded")


class AnswerDecree(Reply, frozen=True):
    """A state that cannot pay the whole tax refuses it. The default is to pay."""

    decree: EntryId
    pay: bool

    @property
    def topic(self) -> str:
        return f"decree/{self.decree}"

    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator[Question]:
        for due in position.household(state).dues:
            options = cls(due.decree, pay=True), cls(due.decree, pay=False)
            yield Question("decree", due, options, options[0], position.turn)

    def run(self, play: Play, state: StateId) -> None:
        household = play.world.household(state)
        dues = list(household.dues)
        dues.remove(due := next(each for each in dues if each.decree == self.decree))
        play.court.amend(state, dues=tuple(dues))
        if self.pay and household.treasury.total >= due.resources:
            spend_any(play, state, due.resources, "tax")
        else:
            score(play, Scored(state, "glory", -due.glory, "tax_refused"))
