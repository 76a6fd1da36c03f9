"""Demanding tribute, and choosing from what is offered."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, ClassVar, Self

from msgspec import Meta

from rules.court.orders import CourtOrder
from rules.court.treasury import gain
from rules.world.catalogue.purse import RESOURCES, Purse
from rules.world.households import Offer
from rules.world.ids import StateId
from rules.world.play import Event, Play, Question, Reply
from rules.world.position import Position

MOST_OFFERED = 8


class TributeOffered(Event, frozen=True):
    offered: int
    keep: int


class DemandTribute(CourtOrder, frozen=True):
    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        yield cls()

    def replaces(self, other: object) -> bool:
        return False

    def perform(self, play: Play, state: StateId) -> None:
        world, customs = play.world, play.court.codex.customs
        offers = world.household(state).offers
        offered = min(MOST_OFFERED, max(1, customs.offered + world.boon(state, "offered")))
        # Each demand after a turn's first is met more grudgingly.
        keep = min(offered, max(1, customs.kept + world.boon(state, "kept") - len(offers)))
        most = max(customs.least_tribute, customs.most_tribute + world.boon(state, "richness"))
        cards = tuple(_card(play, state, number, most) for number in range(offered))
        play.court.amend(state, offers=(*offers, Offer(play.phase, cards, keep)))
        play.confide(state, TributeOffered(offered, keep))


def _card(play: Play, state: StateId, number: int, most: int) -> Purse:
    customs, label = play.court.codex.customs, f"tribute/{state}/{play.phase}/{number}"
    size = play.dice.between(label, customs.least_tribute, most)
    return Purse.of(play.dice.pick(f"{label}/{n}", RESOURCES) for n in range(size))


class KeepTribute(Reply, frozen=True):
    """`cards` are places in the offer that the order in `slot` brought, from 0 and in order."""

    early: ClassVar[bool] = True

    slot: int
    cards: Annotated[tuple[int, ...], Meta(max_length=MOST_OFFERED)]

    @property
    def topic(self) -> str:
        return f"tribute/{self.slot}"

    @classmethod
    def questions(cls, position: Position, state: StateId) -> Iterator[Question]:
        for offer in position.household(state).offers:
            picks = combinations(range(len(offer.cards)), offer.keep)
            options = tuple(cls(offer.slot, cards) for cards in picks)
            worth = [card.total for card in offer.cards]
            richest = max(options, key=lambda option: sum(map(worth.__getitem__, option.cards)))
            yield Question("tribute", offer, options, richest, position.turn)

    @property
    def numbers(self) -> list[int]:
        """The cards as a player counts them."""
        return [card + 1 for card in self.cards]

    def amount(self, offer: Offer) -> Purse:
        return sum((offer.cards[card] for card in self.cards), Purse())

    def run(self, play: Play, state: StateId) -> None:
        offers = {offer.slot: offer for offer in play.world.household(state).offers}
        gain(play, state, self.amount(offers.pop(self.slot)), "tribute")
        play.court.amend(state, offers=tuple(offers.values()))
