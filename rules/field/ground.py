"""What a legion meets in a canton, and how it takes, leaves or dies in one."""

from typing import Literal

from msgspec.structs import replace

from rules.politics.ledger import Scored, score
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.pieces import Banner, Command, Item, Legion
from rules.world.play import Event, Play, Problem
from rules.world.position import Position

Halt = Literal["closed_border", "sanctuary", "pinned_legion", "foreign_legion"]
Meeting = Halt | Literal["battle", "pass", "enter"]
Fate = Literal["battle", "surrender", "starvation", "standoff", "sorcery", "unpaid"]


class CantonTaken(Event, frozen=True):
    canton: CantonId
    state: StateId
    former: StateId | None
    stronghold: bool


class Withdrew(Event, frozen=True):
    legion: Banner
    origin: CantonId
    canton: CantonId


class LegionLost(Event, frozen=True):
    legion: Banner
    canton: CantonId
    cause: Fate


class ItemLost(Event, frozen=True):
    item: Item
    cause: str


def meet(position: Position, legion: Legion, canton: CantonId) -> Meeting:
    """Of its cases, the first that applies decides."""
    assert legion.state is not None
    treaties, owner = position.treaties, position.owners.get(canton)
    side = treaties.side(legion.state)
    relation = treaties.footing(legion.state, owner) if owner else "war"
    stronghold = canton in position.board.strongholds
    sanctuary = stronghold and relation == "peace" and owner not in side
    other = position.at(canton)
    if other and other.id == legion.id:
        other = None
    hostile = other is not None and treaties.hostile(legion.state, other.state)

    if relation == "closed":
        return "closed_border"
    if sanctuary and hostile:
        return "sanctuary"
    if other and other.pinned:
        return "pinned_legion"
    if other and not hostile and other.state not in side:
        return "foreign_legion"
    if hostile:
        return "battle"
    garrison = position.garrisons.get(canton)
    if not other and relation == "war" and garrison and garrison.men:
        return "battle"
    return "pass" if other or sanctuary else "enter"


def not_in_command(position: Position, command: Command, *legions: LegionId) -> Problem | None:
    """A legion that is destroyed, another's or unheard of gets one answer: they may be unseen."""
    for legion in map(position.legions.get, legions):
        if not legion or (legion.state, legion.command) != (command.state, command.number):
            return Problem("not_your_legion", lasting=True)
    return None


def take(play: Play, canton: CantonId, state: StateId) -> None:
    """Takes a canton if it is unowned or an enemy's."""
    world = play.world
    former = world.owners.get(canton)
    if former == state or not world.treaties.hostile(state, former):
        return
    world.owners[canton] = state
    if canton not in world.board.strongholds:
        play.show((state, former), CantonTaken(canton, state, former, stronghold=False))
        return
    play.announce(CantonTaken(canton, state, former, stronghold=True))
    if garrison := world.garrisons.get(canton):
        world.garrisons[canton] = replace(garrison, men=0)
    taker = world.states[state]
    if canton not in taker.deeds:
        world.states[state] = replace(taker, deeds=(*taker.deeds, canton))
        score(play, Scored(state, "glory", world.settings.deeds, "deed", cantons=(canton,)))


def refuges(position: Position, legion: Legion) -> list[CantonId]:
    """Where a legion may withdraw, best first: its own cantons, an ally's, any other."""
    if legion.state is None:
        return []
    board, side = position.board, position.side(legion.state)

    def is_open(canton: CantonId) -> bool:
        owner = position.owners.get(canton)
        if position.treaties.hostile(legion.state, owner) and (
            owner or canton in board.strongholds
        ):
            return False
        return board[canton].terrain != "impassable" and meet(position, legion, canton) == "enter"

    def preference(canton: CantonId) -> tuple[bool, bool]:
        owner = position.owners.get(canton)
        return owner != legion.state, owner not in side

    return sorted(filter(is_open, board[legion.canton].neighbours), key=preference)


def withdraw(
    play: Play, legion: Legion, *, to: CantonId | None = None, before: StateId | None = None
) -> None:
    """Withdraws to `to` if it may, in sight of the state it retreats `before`."""
    options = refuges(play.world, legion)
    if not options:
        lose(play, legion, "surrender", before)
        return
    refuge = to if to and to in options else options[0]
    play.world.place(replace(legion, canton=refuge))
    play.show((legion.state, before), Withdrew(legion.banner, legion.canton, refuge))


def lose(play: Play, legion: Legion, cause: Fate, *onlookers: StateId | None) -> None:
    play.world.remove(legion.id)
    play.show((legion.state, *onlookers), LegionLost(legion.banner, legion.canton, cause))
    play.fallen.append((legion, onlookers))
    for item in legion.attachments:
        play.confide(item.owner, ItemLost(item, "fell"))


def bleed(play: Play, legion: Legion, men: int, cause: Fate, *onlookers: StateId | None) -> None:
    """Takes men from a legion, which is lost if none are left."""
    if men < legion.men:
        play.world.place(replace(legion, men=legion.men - men))
    else:
        lose(play, legion, cause, *onlookers)


def withdraw_and_occupy(play: Play) -> None:
    world = play.world
    for legion in world.in_regent_order():
        assert legion.state is not None
        if (owner := world.owners.get(legion.canton)) == legion.state:
            continue
        shut_out = owner and world.treaties.footing(legion.state, owner) == "closed"
        unwelcome = legion.canton in world.board.strongholds and owner not in world.side(
            legion.state
        )
        if not legion.pinned and (shut_out or unwelcome):
            withdraw(play, legion)
    for legion in world.in_regent_order():
        if legion.state and not legion.pinned and legion.canton not in world.board.strongholds:
            take(play, legion.canton, legion.state)
