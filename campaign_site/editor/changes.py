"""Changes to a briefing. Each gives a new one."""

from collections.abc import Container, Iterable
from itertools import count
from typing import TypeVar

from django.utils.text import slugify
from msgspec.structs import replace

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cantons.liveries import liveries
from campaign_site.imports.forces import CORPS_BAYONETS, CORPS_GUNS, CORPS_SABRES, combat_values
from rules.briefings.review import TRAY
from rules.world.atlas import Link
from rules.world.board import Board
from rules.world.briefing import Briefing, CantonPlan, LegionPlan, StatePlan
from rules.world.ids import CantonId, StateId
from rules.world.opening import board_of

PAIRS = ("wars", "closed", "peaces", "never_allied")
# Enough to offer a peace or make an alliance early on.
OPENING_POLITICAL = 30

Part = TypeVar("Part", StatePlan, CantonPlan, LegionPlan)


def by_id(parts: Iterable[Part]) -> dict[str, Part]:
    return {part.id: part for part in parts}


def name_of(part: StatePlan | CantonPlan | LegionPlan) -> str:
    return part.name or part.id


def fresh_id(name: str, taken: Container[str]) -> str:
    stem = slugify(name)[:60] or "x"
    return next(key for n in count(1) if (key := f"{stem}-{n}" if n > 1 else stem) not in taken)


def with_state(briefing: Briefing, name: str) -> Briefing:
    """One more state, seated last, in a colour and emblem of its own."""
    state = StatePlan(fresh_id(name, by_id(briefing.states)), name, political=OPENING_POLITICAL)
    livery = liveries([*briefing.states, state])[state.id]
    state = replace(state, colour=livery.colour, emblem=livery.emblem)
    return replace(briefing, states=(*briefing.states, state))


def raised(key: str, name: str, state: StateId | None, men: int) -> LegionPlan:
    """A legion in the tray, with the values of a corps of its size."""
    corps = men / (CORPS_BAYONETS + CORPS_SABRES)
    ranged, melee, infernal = combat_values(
        corps * CORPS_GUNS, corps * CORPS_BAYONETS, corps * CORPS_SABRES
    )
    return LegionPlan(key, TRAY, men, name, state, ranged=ranged, melee=melee, infernal=infernal)


def with_lane(briefing: Briefing, here: CantonId, there: CantonId) -> Briefing:
    cantons = by_id(briefing.cantons)
    if here == there or not cantons.keys() >= {here, there}:
        raise RefusedError("One end of that sea lane is no longer on the map.")
    if there in cantons[here].neighbours:
        return briefing
    for a, b in ((here, there), (there, here)):
        cantons[a] = replace(cantons[a], neighbours=(*cantons[a].neighbours, b))
    atlas = replace(briefing.atlas, links=(*briefing.atlas.links, Link("lane", (here, there))))
    return replace(briefing, cantons=tuple(cantons.values()), atlas=atlas)


def deployed(briefing: Briefing) -> Briefing:
    """The tray's legions on their states' free ground, outwards from the strongholds."""
    board = board_of(briefing.cantons)
    taken = {legion.canton for legion in briefing.legions}
    free: dict[StateId | None, list[CantonId]] = {
        state.id: [c for c in reversed(_ground(briefing, board, state.id)) if c not in taken]
        for state in briefing.states
    }
    legions = tuple(
        replace(x, canton=free[x.state].pop()) if x.canton == TRAY and free.get(x.state) else x
        for x in briefing.legions
    )
    return replace(briefing, legions=legions)


def _ground(briefing: Briefing, board: Board, state: StateId) -> list[CantonId]:
    own = {c.id for c in briefing.cantons if c.owner == state and c.terrain != "impassable"}
    near = sorted((c for c in board.strongholds if c in own), key=lambda c: -board[c].value)
    own.difference_update(near)
    for here in near:
        near += [canton for canton in board[here].neighbours if canton in own]
        own.difference_update(board[here].neighbours)
    return near + board.in_map_order(own)


def mended(briefing: Briefing) -> Briefing:
    """Without whatever names a state, command or canton that has gone."""
    states, cantons = by_id(briefing.states), by_id(briefing.cantons)
    links = tuple(link for link in briefing.atlas.links if cantons.keys() >= set(link.ends))
    pairs = {
        part: tuple(p for p in getattr(briefing, part) if len(states.keys() & set(p)) == 2)
        for part in PAIRS
    }
    ground, unallied = set(cantons), dict(states)
    sides = (tuple(s for s in side if unallied.pop(s, None)) for side in briefing.alliances)
    return replace(
        briefing,
        states=tuple(states.values()),
        cantons=tuple(_mended_canton(canton, states, ground) for canton in cantons.values()),
        legions=_mended_legions(briefing.legions, states, set(cantons)),
        alliances=tuple(side for side in sides if len(side) > 1),
        atlas=replace(briefing.atlas, links=links),
        **pairs,
    )


def _mended_canton(
    canton: CantonPlan, states: Container[StateId], ground: set[CantonId]
) -> CantonPlan:
    if canton.owner is not None and canton.owner not in states:
        canton = replace(canton, owner=None)
    if not ground.issuperset(canton.neighbours):
        canton = replace(canton, neighbours=tuple(x for x in canton.neighbours if x in ground))
    return canton


def _mended_legions(
    legions: Iterable[LegionPlan], states: dict[StateId, StatePlan], free: set[CantonId]
) -> tuple[LegionPlan, ...]:
    kept = []
    for legion in by_id(legions).values():
        state = states.get(legion.state or "")
        led = state is not None and legion.command <= len(state.commands)
        canton = legion.canton if legion.canton in free else TRAY
        free.discard(canton)
        kept.append(
            replace(
                legion,
                canton=canton,
                state=state.id if state else None,
                command=legion.command if led else 1,
            )
        )
    return tuple(kept)
