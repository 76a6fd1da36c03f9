"""Attaching and recalling items, and making combat cards."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from rules.court.items import (
    VAULT,
    Holder,
    belongings,
    capacity,
    find,
    forfeit,
    grant,
    held,
    holders,
    is_pinned,
    lift,
    put,
    room_at,
)
from rules.court.orders import CourtOrder, no_such_entry
from rules.court.powers import too_weak
from rules.world.catalogue.entries import Artifact, Praetor, Relic
from rules.world.catalogue.purse import Purse
from rules.world.ids import CantonId, EntryId, LegionId, StateId
from rules.world.pieces import Banner, Item, ItemKind
from rules.world.play import Event, Play, Problem
from rules.world.position import Position

MOVABLE: dict[type, ItemKind] = {Praetor: "praetor", Artifact: "artifact", Relic: "relic"}


class ItemMoved(Event, frozen=True):
    """To a legion, to a stronghold, or with neither back to the vault."""

    item: Item
    legion: Banner | None = None
    canton: CantonId | None = None


def move(play: Play, item: Item, source: Holder, to: Holder) -> None:
    lift(play.world, item, source)
    put(play.world, item, to)
    banner = play.world.legions[to.legion].banner if to.legion else None
    play.confide(item.owner, ItemMoved(item, banner, to.canton))


def _suits(kind: ItemKind, holder: Holder) -> bool:
    return kind != ("relic" if holder.legion else "artifact")


def _cannot_take(
    position: Position, state: StateId, holder: Holder, kind: ItemKind
) -> Problem | None:
    if bool(holder.legion) == bool(holder.canton):
        return Problem("no_holder", lasting=True)
    if not _suits(kind, holder):
        return Problem("wrong_holder", lasting=True)
    if holder not in holders(position, state):
        if holder.legion:
            return Problem("not_your_legion", lasting=True)
        hopeless = holder.canton not in position.board.strongholds
        return Problem("not_your_stronghold", lasting=hopeless, canton=holder.canton)
    if is_pinned(position, holder):
        return Problem("pinned")
    items = held(position, state, holder)
    if kind == "praetor" and any(item.kind == kind for item in items):
        return Problem("has_praetor")
    room = capacity(position, holder)
    return Problem("no_room", amount=room) if len(items) >= room else None


def _cannot_move(position: Position, state: StateId, entry: EntryId) -> Problem | None:
    if not (found := find(position, state, entry)):
        # An earlier slot might steal it.
        return Problem("not_your_item", entry=entry)
    return Problem("pinned") if is_pinned(position, found[1]) else None


class Transfer(CourtOrder, frozen=True):
    item: EntryId

    def replaces(self, other: object) -> bool:
        """An item goes to one place, so the last word stands."""
        return isinstance(other, Transfer) and other.item == self.item


class Attach(Transfer, frozen=True):
    """To a `legion` or to the stronghold in a `canton`, from wherever the item is."""

    legion: LegionId | None = None
    canton: CantonId | None = None

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        places = holders(position, state)
        for item, source in belongings(position, state):
            if item.kind in MOVABLE.values():
                fitting = (to for to in places if to != source and _suits(item.kind, to))
                yield from (cls(item.entry, *to) for to in fitting)

    def objection(self, position: Position, state: StateId) -> Problem | None:
        if not (kind := MOVABLE.get(type(position.codex.entries.get(self.item)))):
            return no_such_entry()
        to = Holder(self.legion, self.canton)
        if problem := _cannot_take(position, state, to, kind):
            return problem
        if any(item.entry == self.item for item in held(position, state, to)):
            return Problem("already_there", entry=self.item)
        return _cannot_move(position, state, self.item)

    def perform(self, play: Play, state: StateId) -> None:
        found = find(play.world, state, self.item)
        assert found
        move(play, *found, Holder(self.legion, self.canton))


class Recall(Transfer, frozen=True):
    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        for item, holder in belongings(position, state):
            if item.kind in MOVABLE.values() and holder != VAULT:
                yield cls(item.entry)

    def objection(self, position: Position, state: StateId) -> Problem | None:
        if type(position.codex.entries.get(self.item)) not in MOVABLE:
            return no_such_entry()
        if any(item.entry == self.item for item in position.household(state).vault):
            return Problem("already_there", entry=self.item)
        return _cannot_move(position, state, self.item)

    def perform(self, play: Play, state: StateId) -> None:
        found = find(play.world, state, self.item)
        assert found
        move(play, *found, VAULT)


class MakeCard(CourtOrder, frozen=True):
    """It is made on a `legion` or on the stronghold in a `canton`, and stays until a battle."""

    card: EntryId
    legion: LegionId | None = None
    canton: CantonId | None = None

    @classmethod
    def choices(cls, position: Position, state: StateId) -> Iterator[Self]:
        wrath = position.household(state).level("wrath")
        known = [key for key, card in position.codex.catalogue.cards.items() if card.wrath <= wrath]
        return (cls(card, *holder) for holder in holders(position, state) for card in known)

    def replaces(self, other: object) -> bool:
        return False

    def objection(self, position: Position, state: StateId) -> Problem | None:
        if not (card := position.codex.catalogue.cards.get(self.card)):
            return no_such_entry()
        problem = _cannot_take(position, state, Holder(self.legion, self.canton), "card")
        return problem or too_weak(position, state, "wrath", card.wrath)

    def price(self, position: Position, state: StateId) -> Purse:
        return position.codex.catalogue.cards[self.card].price

    def perform(self, play: Play, state: StateId) -> None:
        grade = max(0, play.world.boon(state, "card_strength"))
        card = Item("card", self.card, state, grade)
        grant(play, card, "made", Holder(self.legion, self.canton))


def shed_excess(play: Play) -> None:
    """After a merge, what no longer fits goes back to the vault. A card is lost."""
    world = play.world
    laden = [legion for legion in world.legions.values() if legion.attachments]
    # A lone attachment fits any legion that has a level.
    for legion in [each for each in laden if len(each.attachments) > 1 or not each.level]:
        room = room_at(legion.level)
        kept: list[ItemKind] = []
        for item in legion.attachments:
            second_praetor = item.kind == "praetor" and "praetor" in kept
            if len(kept) < room and not second_praetor:
                kept.append(item.kind)
            elif item.kind == "card":
                forfeit(play, item, "no_room", Holder(legion.id))
            else:
                move(play, item, Holder(legion.id), VAULT)


def plunder(play: Play) -> None:
    """A stronghold's relics pass to its new holder, and the rest of what it held is lost."""
    owner_of = play.world.owners.get
    captured = [
        (canton, item)
        for canton, garrison in play.world.garrisons.items()
        for item in garrison.attachments
        if item.owner != owner_of(canton)
    ]
    for canton, item in captured:
        holder = Holder(canton=canton)
        forfeit(play, item, "captured", holder)
        if (owner := owner_of(canton)) and item.kind == "relic":
            grant(play, replace(item, owner=owner), "captured", holder)
