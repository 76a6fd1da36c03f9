"""What might spoil an order: the fog, old news, its own sheet, and rivals who move first."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct

from rules.field.marching import March
from rules.field.regrouping import Detach
from rules.field.routes import best_routes
from rules.world.ids import CantonId, StateId
from rules.world.pieces import Banner, Legion
from rules.world.play import Order
from rules.world.position import View, World


class Caution(Struct, frozen=True):
    cause: str
    cantons: tuple[CantonId, ...]
    legions: tuple[Banner, ...] = ()
    # The turn of an old sighting, the slot of another order, or a count of cards.
    number: int = 0


class Threat(NamedTuple):
    """A rival's legion in sight, and the cantons that it could enter or attack in one march."""

    legion: Legion
    reach: set[CantonId]


def goal_of(order: Order | None) -> CantonId | None:
    if isinstance(order, March):
        return order.path[-1] if order.path else None
    return order.to if isinstance(order, Detach) else None


def moving_before(view: View, state: StateId, slot: int) -> list[StateId]:
    """The states of other sides that have an order before this slot's: after the first, all."""
    order = view.regent_order()
    earlier = order if slot > 1 else order[: order.index(state)]
    return [other for other in earlier if other not in view.side(state)]


def threats(world: World, rivals: list[StateId]) -> list[Threat]:
    return [
        Threat(legion, _reach(world, legion))
        for legion in world.in_regent_order()
        if legion.state in rivals and not legion.pinned
    ]


def _reach(world: World, legion: Legion) -> set[CantonId]:
    routes = best_routes(world, legion).items()
    return {canton for canton, route in routes if route.meeting in ("enter", "battle")}


def forestalled(
    rivals: list[Threat], legion: Legion | None, goal: CantonId | None
) -> Iterator[Caution]:
    post = legion.canton if legion else None
    for cause, canton, able in (
        ("struck_first", post, [x for x, reach in rivals if post in reach]),
        ("reached_first", goal, [x for x, reach in rivals if goal in reach]),
        ("gone_first", goal, [x for x, reach in rivals if reach and x.canton == goal]),
    ):
        if canton and able:
            yield Caution(cause, (canton,), tuple(each.banner for each in able))


def crowded(orders: Iterable[Order | None], slot: int, goal: CantonId) -> Iterator[Caution]:
    for number, other in enumerate(orders, 1):
        if number != slot and goal_of(other) == goal:
            yield Caution("same_canton", (goal,), number=number)


def fogged(view: View, path: Iterable[CantonId]) -> Iterator[Caution]:
    if unseen := tuple(canton for canton in path if canton not in view.in_sight):
        yield Caution("fog", unseen)
    for canton in unseen:
        sighting = view.sightings.get(canton)
        if sighting and sighting.legion:
            yield Caution("old_legion", (canton,), (sighting.legion.banner,), sighting.turn)
        if sighting and sighting.garrison:
            yield Caution("old_garrison", (canton,), number=sighting.turn)
        elif canton in view.board.strongholds:
            yield Caution("unknown_garrison", (canton,))


def uncounted(view: View, battle: CantonId) -> Iterator[Caution]:
    """What the defenders may have that the odds know nothing of."""
    defenders = filter(None, (view.at(battle), view.garrisons.get(battle)))
    if cards := sum(len(troops.cards) for troops in defenders):
        yield Caution("cards", (battle,), number=cards)
    hidden = (canton for canton in view.board[battle].neighbours if canton not in view.in_sight)
    if open_ground := tuple(c for c in hidden if view.board[c].terrain != "impassable"):
        yield Caution("unseen_support", open_ground)
