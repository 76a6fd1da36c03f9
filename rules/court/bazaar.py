"""Sealed bids, and the closing of the bazaar after the turn's orders."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import asdict

from rules.court.attachments import MOVABLE
from rules.court.items import grant
from rules.court.orders import CourtOrder
from rules.court.treasury import gain
from rules.world.catalogue.entries import Hireling, Priced, Stranger
from rules.world.catalogue.purse import Count, Purse
from rules.world.households import Lot
from rules.world.ids import CantonId, EntryId, StateId
from rules.world.pieces import Banner, Item, Legion
from rules.world.play import Event, Play, Problem
from rules.world.position import Position


class LotSold(Event, frozen=True):
    """Nobody learns to whom, or for how much."""

    lot: EntryId


class BidLost(Event, frozen=True):
    lot: EntryId
    # It was the highest, but there was nowhere for the legion to appear.
    no_room: bool = False


class LegionHired(Event, frozen=True):
    legion: Banner
    canton: CantonId


class BazaarRestocked(Event, frozen=True):
    withdrawn: tuple[EntryId, ...]
    new: tuple[EntryId, ...]


def least_bid(position: Position, lot: EntryId) -> Purse:
    entry = position.codex.entries[lot]
    assert isinstance(entry, Priced)
    return entry.price


class Bid(CourtOrder, frozen=True):
    payment = "bid"

    lot: EntryId
    souls: Count = 0
    brimstone: Count = 0
    gall: Count = 0
    obols: Count = 0

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        assert position.court
        for lot in position.court.bazaar:
            yield cls(lot.entry, *least_bid(position, lot.entry).amounts)

    def replaces(self, other: object) -> bool:
        return isinstance(other, Bid) and other.lot == self.lot

    @property
    def amount(self) -> Purse:
        return Purse(self.souls, self.brimstone, self.gall, self.obols)

    def price(self, position: Position, state: StateId) -> Purse:
        return self.amount

    def objection(self, position: Position, state: StateId) -> Problem | None:
        assert position.court
        if all(lot.entry != self.lot for lot in position.court.bazaar):
            return Problem("not_for_sale", lasting=True)
        if not self.amount.covers(least := least_bid(position, self.lot)):
            return Problem("bid_too_low", lasting=True, price=least)
        if self.lot in position.household(state).bids:
            return Problem("already_bid", entry=self.lot)
        return None

    def perform(self, play: Play, state: StateId) -> None:
        bids = play.world.household(state).bids
        play.court.amend(state, bids=bids | {self.lot: self.amount})


def close_bazaar(play: Play) -> None:
    world = play.world
    bids = {state: bid for state in world.regent_order() if (bid := world.household(state).bids)}
    for lot in (each.entry for each in play.court.bazaar):
        _auction(play, lot, [(state, bid[lot]) for state, bid in bids.items() if lot in bid])
    for state in bids:
        play.court.amend(state, bids={})
    _restock(play)


def _auction(play: Play, lot: EntryId, offers: list[tuple[StateId, Purse]]) -> None:
    sold = False
    for state, amount in sorted(offers, key=lambda offer: -offer[1].total):
        if not sold and _deliver(play, state, lot):
            sold = True
        else:
            play.confide(state, BidLost(lot, no_room=not sold))
            gain(play, state, amount, "bid_returned")
    if sold:
        play.court.sold += (lot,)
        play.announce(LotSold(lot))


def mustering_grounds(position: Position, state: StateId) -> list[CantonId]:
    """Where a hired legion may appear, best first: in a stronghold, or on free ground beside it."""
    board, seats = position.board, position.strongholds_of(state)
    beside = [near for seat in seats for near in board[seat].neighbours]
    ours = [c for c in beside if position.owners.get(c) in position.side(state)]
    wild = [c for c in beside if c not in position.owners and c not in board.strongholds]
    grounds = dict.fromkeys(seats + ours + wild)
    return [c for c in grounds if board[c].terrain != "impassable" and not position.at(c)]


def embody(play: Play, key: EntryId, state: StateId | None, canton: CantonId, label: str) -> Legion:
    """Puts one of the catalogue's legions on the map."""
    entry = play.court.codex.entries[key]
    assert isinstance(entry, Hireling | Stranger)
    legion = Legion(
        id=play.dice.new_id(label),
        name=entry.name,
        state=state,
        canton=canton,
        full=entry.troops.men,
        abilities=entry.abilities,
        bargain=key if isinstance(entry, Hireling) and entry.kind == "bargain" else None,
        **asdict(entry.troops),
    )
    return play.world.place(legion)


def _deliver(play: Play, state: StateId, lot: EntryId) -> bool:
    if kind := MOVABLE.get(type(play.court.codex.entries[lot])):
        grant(play, Item(kind, lot, state), "bought")
        return True
    if grounds := mustering_grounds(play.world, state):
        legion = embody(play, lot, state, grounds[0], f"hire/{lot}")
        play.confide(state, LegionHired(legion.banner, legion.canton))
    return bool(grounds)


def _restock(play: Play) -> None:
    """What has gone unsold too long is withdrawn, and may come back another day."""
    court, turn = play.court, play.world.turn
    unsold = [lot for lot in court.bazaar if lot.entry not in court.sold]
    withdrawn = tuple(lot.entry for lot in unsold if lot.until <= turn)
    away = {*court.sold, *(lot.entry for lot in unsold)}
    stock, new = [], []
    for shelf, (wares, room) in enumerate(court.codex.shelves):
        lots = [lot for lot in unsold if lot.entry in wares and lot.until > turn]
        supply = [key for key in wares if key not in away]
        while supply and len(lots) < room:
            supply.remove(key := play.dice.pick(f"bazaar/{shelf}/{len(lots)}", supply))
            lots.append(Lot(key, turn + court.codex.customs.shelf_turns))
            new.append(key)
        stock += lots
    court.bazaar = tuple(stock)
    if withdrawn or new:
        play.announce(BazaarRestocked(withdrawn, tuple(new)))
