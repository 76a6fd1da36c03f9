"""Where a state's items are, and how they come and go."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.field.ground import ItemLost
from rules.world.ids import CantonId, EntryId, LegionId, StateId
from rules.world.pieces import Item, Troops
from rules.world.play import Event, Play
from rules.world.position import Position, World

MOST_ATTACHMENTS = 4
# A rehearsal may take a stronghold whose garrison it has never seen.
UNMANNED = Troops(men=0, full=0)


class ItemGained(Event, frozen=True):
    item: Item
    cause: str


class Holder(NamedTuple):
    """A legion, a stronghold, or with neither the state's vault."""

    legion: LegionId | None = None
    canton: CantonId | None = None


VAULT = Holder()


def holders(position: Position, state: StateId) -> list[Holder]:
    """A state's legions, and then its strongholds."""
    legions = [Holder(legion.id) for legion in position.legions.values() if legion.state == state]
    return legions + [Holder(canton=canton) for canton in position.strongholds_of(state)]


def held(position: Position, state: StateId, holder: Holder) -> tuple[Item, ...]:
    if holder.legion:
        return position.legions[holder.legion].attachments
    if holder.canton:
        return position.garrisons.get(holder.canton, UNMANNED).attachments
    return position.household(state).vault


def room_at(level: int) -> int:
    return min(MOST_ATTACHMENTS, (level + 1) // 2)


def capacity(position: Position, holder: Holder) -> int:
    if holder.legion:
        return room_at(position.legions[holder.legion].level)
    return position.codex.customs.stronghold_slots


def is_pinned(position: Position, holder: Holder) -> bool:
    return bool(holder.legion and position.legions[holder.legion].pinned)


def belongings(position: Position, state: StateId) -> Iterator[tuple[Item, Holder]]:
    for holder in (VAULT, *holders(position, state)):
        yield from ((item, holder) for item in held(position, state, holder))


def find(position: Position, state: StateId, entry: EntryId) -> tuple[Item, Holder] | None:
    """But for combat cards, a campaign has one of each entry."""
    return next((each for each in belongings(position, state) if each[0].entry == entry), None)


def praetors(position: Position, state: StateId) -> list[Item]:
    return [item for item, _ in belongings(position, state) if item.kind == "praetor"]


def stow(world: World, state: StateId, holder: Holder, items: tuple[Item, ...]) -> None:
    if holder.legion:
        world.place(replace(world.legions[holder.legion], attachments=items))
    elif holder.canton:
        garrison = world.garrisons.get(holder.canton, UNMANNED)
        world.garrisons[holder.canton] = replace(garrison, attachments=items)
    else:
        assert world.court
        world.court.amend(state, vault=items)


def put(world: World, item: Item, holder: Holder) -> None:
    stow(world, item.owner, holder, (*held(world, item.owner, holder), item))


def lift(world: World, item: Item, holder: Holder) -> None:
    items = list(held(world, item.owner, holder))
    items.remove(item)
    stow(world, item.owner, holder, tuple(items))


def alter(world: World, item: Item, holder: Holder, **changes: object) -> None:
    items = held(world, item.owner, holder)
    changed = tuple(replace(each, **changes) if each == item else each for each in items)
    stow(world, item.owner, holder, changed)


def grant(play: Play, item: Item, cause: str, holder: Holder = VAULT) -> None:
    put(play.world, item, holder)
    play.confide(item.owner, ItemGained(item, cause))


def forfeit(play: Play, item: Item, cause: str, holder: Holder = VAULT) -> None:
    lift(play.world, item, holder)
    play.confide(item.owner, ItemLost(item, cause))
