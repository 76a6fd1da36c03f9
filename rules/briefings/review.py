"""What is wrong with a briefing. An error bars the start, and a warning does not."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import dist
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from rules.field.supply import Supply
from rules.world.board import Board
from rules.world.briefing import Briefing
from rules.world.ids import CantonId, LegionId, StateId
from rules.world.opening import board_of, contradictions, open_world
from rules.world.position import World
from rules.world.theme import themes

# The canton of a legion that is not yet on the map.
TRAY = ""
MOST_ISLANDS = 20

Error = Literal[
    "too_few_states", "no_map", "unreachable", "destitute", "unplaced", "stranded",
    "two_treaties", "forbidden_allies", "no_such_rules", "contradiction",
]  # fmt: skip
Doubt = Literal[
    "no_legions", "idle_command", "no_strongholds", "barred_stronghold", "unsupplied",
    "trespassing", "no_fighting", "same_colour", "same_name",
]  # fmt: skip


class Finding(Struct, frozen=True):
    fault: Error | Doubt
    states: tuple[StateId, ...] = ()
    cantons: tuple[CantonId, ...] = ()
    legions: tuple[LegionId, ...] = ()
    # For cantons that cannot be reached: one of them, and a near canton that can.
    crossing: tuple[CantonId, CantonId] | None = None
    # A command's name, or a contradiction's place and cause.
    detail: str = ""

    @property
    def is_error(self) -> bool:
        return self.fault in get_args(Error)


def review(briefing: Briefing) -> list[Finding]:
    """The errors, and then the warnings. A briefing with no error can be opened."""
    findings = [*_in_states(briefing), *_on_the_map(briefing), *_in_treaties(briefing)]
    if briefing.theme not in themes():
        findings.append(Finding("no_such_rules"))
    placed = replace(briefing, legions=tuple(x for x in briefing.legions if x.canton != TRAY))
    if (contradiction := next(contradictions(placed), None)) is None:
        findings += _at_the_opening(open_world(placed))
    elif not any(finding.is_error for finding in findings):
        findings.append(Finding("contradiction", detail=": ".join(contradiction)))
    return sorted(findings, key=lambda finding: not finding.is_error)


def is_sound(briefing: Briefing) -> bool:
    return not any(finding.is_error for finding in review(briefing))


def _in_states(briefing: Briefing) -> Iterator[Finding]:
    if len(briefing.states) < 2:
        yield Finding("too_few_states")
    holders = {canton.owner for canton in briefing.cantons if canton.stronghold}
    for state in briefing.states:
        led = {legion.command for legion in briefing.legions if legion.state == state.id}
        if not led:
            yield Finding("no_legions" if state.id in holders else "destitute", (state.id,))
        for number, command in enumerate(state.commands, 1):
            if led and number not in led:
                yield Finding("idle_command", (state.id,), detail=command)
    for alike in _alike((s.id, s.colour) for s in briefing.states if s.colour):
        yield Finding("same_colour", alike)
    for alike in _alike((s.id, s.name or s.id) for s in briefing.states):
        yield Finding("same_name", alike)


def _alike(marked: Iterable[tuple[StateId, str]]) -> list[tuple[StateId, ...]]:
    groups = defaultdict(list)
    for state, mark in marked:
        groups[mark.casefold()].append(state)
    return [tuple(group) for group in groups.values() if len(group) > 1]


def _on_the_map(briefing: Briefing) -> Iterator[Finding]:
    barred = {canton.id for canton in briefing.cantons if canton.terrain == "impassable"}
    strongholds = [canton.id for canton in briefing.cantons if canton.stronghold]
    if not briefing.cantons:
        yield Finding("no_map")
    elif not strongholds:
        yield Finding("no_strongholds")
    if walled := tuple(canton for canton in strongholds if canton in barred):
        yield Finding("barred_stronghold", cantons=walled)
    if waiting := tuple(legion.id for legion in briefing.legions if legion.canton == TRAY):
        yield Finding("unplaced", legions=waiting)
    if stuck := [legion for legion in briefing.legions if legion.canton in barred]:
        yield Finding("stranded", (), tuple(x.canton for x in stuck), tuple(x.id for x in stuck))
    known = {canton.id for canton in briefing.cantons}
    if all(known.issuperset(canton.neighbours) for canton in briefing.cantons):
        yield from _unreachable(briefing, board_of(briefing.cantons))


def _unreachable(briefing: Briefing, board: Board) -> Iterator[Finding]:
    """Each part of the map that no march joins to the largest; past a point, the rest as one."""
    left = {canton.id for canton in board.cantons.values() if canton.terrain != "impassable"}
    parts = []
    for canton in board.cantons:
        if canton in left:
            parts.append(board.in_map_order(board.spread([canton], left)))
            left.difference_update(parts[-1])
    parts.sort(key=len, reverse=True)
    at = {canton.id: canton.at or (0, 0) for canton in briefing.cantons}

    def nearest(to: CantonId, among: list[CantonId]) -> CantonId:
        return min(among, key=lambda canton: dist(at[canton], at[to]))

    for island in parts[1 : MOST_ISLANDS + 1]:
        port = nearest(nearest(island[0], parts[0]), island)
        crossing = port, nearest(port, parts[0])
        yield Finding("unreachable", cantons=tuple(island), crossing=crossing)
    if rest := tuple(canton for island in parts[MOST_ISLANDS + 1 :] for canton in island):
        yield Finding("unreachable", cantons=rest)


def _in_treaties(briefing: Briefing) -> Iterator[Finding]:
    parts = [
        set(map(frozenset, getattr(briefing, part)))
        for part in ("alliances", "peaces", "closed", "wars", "never_allied")
    ]
    for a, b in combinations([state.id for state in briefing.states], 2):
        allied, peace, closed, war, forbidden = (
            any(a in group and b in group for group in groups) for groups in parts
        )
        if (allied or peace) + closed + war > 1:
            yield Finding("two_treaties", (a, b))
        if allied and forbidden:
            yield Finding("forbidden_allies", (a, b))


def _at_the_opening(world: World) -> Iterator[Finding]:
    may_fight = world.settings.declarations or world.court or world.treaties.wars
    if len(world.states) > 1 and not may_fight:
        yield Finding("no_fighting")
    for state in world.states:
        legions = [legion for legion in world.legions.values() if legion.state == state]
        supply = Supply(world, state)
        faults: dict[Doubt, list[LegionId]] = {
            "unsupplied": [x.id for x in legions if not supply.reaches(x.canton)],
            "trespassing": [x.id for x in legions if _trespasses(world, state, x.canton)],
        }
        for fault, at_fault in faults.items():
            if at_fault:
                cantons = tuple(world.legions[legion].canton for legion in at_fault)
                yield Finding(fault, (state,), cantons, tuple(at_fault))


def _trespasses(world: World, state: StateId, canton: CantonId) -> bool:
    owner = world.owners.get(canton)
    if owner in world.side(state):
        return False
    closed = owner is not None and world.treaties.relations[state][owner] == "closed"
    return closed or canton in world.board.strongholds
