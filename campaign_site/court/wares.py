"""Entries of the catalogue, and those who hold them, as pages show them."""

from typing import NamedTuple

from rules.contests.duel import Champion
from rules.court.items import Holder, capacity, held
from rules.world.catalogue.codex import Codex, Words
from rules.world.catalogue.entries import Hireling, Praetor, Strength
from rules.world.ids import EntryId, StateId
from rules.world.pieces import Item
from rules.world.position import Position


class Ware(NamedTuple):
    key: EntryId
    name: str
    kind: str
    text: str
    flavour: str
    troops: Strength | None
    champion: Champion | None


def ware(codex: Codex, words: Words, what: EntryId | Item, vigour: int = 0) -> Ware:
    """An entry as it is printed, or an item as it has been made or trained."""
    item = what if isinstance(what, Item) else Item("praetor", what)
    entry = codex.entries[item.entry]
    hireling = entry if isinstance(entry, Hireling) else None
    kind = type(entry).__name__.lower()
    if hireling:
        kind = "devil’s bargain" if hireling.kind == "bargain" else words["legion"]
    return Ware(
        item.entry,
        entry.name,
        kind,
        codex.describe(item.entry, words, item.grade),
        entry.flavour,
        hireling.troops if hireling else None,
        codex.champion(item, vigour) if isinstance(entry, Praetor) else None,
    )


class Bearer(NamedTuple):
    holder: Holder
    name: str
    place: str
    items: tuple[Item, ...]
    room: int

    @property
    def key(self) -> str:
        return f"legion-{self.holder.legion}" if self.holder.legion else f"at-{self.holder.canton}"

    @property
    def free(self) -> int:
        return max(0, self.room - len(self.items))


def bearer(position: Position, state: StateId, holder: Holder) -> Bearer:
    legion = position.legions.get(holder.legion or "")
    place = position.board[legion.canton if legion else holder.canton or ""].name
    items, room = held(position, state, holder), capacity(position, holder)
    return Bearer(holder, legion.name if legion else place, place, items, room)
