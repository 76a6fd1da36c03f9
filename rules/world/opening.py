"""From a briefing to the world of turn 1."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from msgspec.structs import asdict, replace

from rules.world.board import Board, Canton
from rules.world.briefing import Briefing, CantonPlan, LegionPlan
from rules.world.catalogue.codex import Codex
from rules.world.catalogue.loading import catalogue_of, flaws
from rules.world.households import Court, Household, Lot
from rules.world.ids import command_id
from rules.world.memories import memorised
from rules.world.pieces import Legion, Sighting, State, Troops
from rules.world.position import World
from rules.world.theme import themes
from rules.world.treaties import Treaties
from rules.world.twists import NEUTRALS


class BriefingError(ValueError):
    """A briefing contradicts itself. The message names the place and the cause."""


def open_world(briefing: Briefing) -> World:
    for place, cause in contradictions(briefing):
        raise BriefingError(f"briefing.{place}: {cause}")
    owners = {canton.id: canton.owner for canton in briefing.cantons if canton.owner}
    board = board_of(briefing.cantons)
    charted = board.cantons if briefing.settings.charted else {}
    charts = memorised({canton: Sighting(0, owners.get(canton)) for canton in charted})
    world = World(
        board=board,
        settings=briefing.settings,
        turn=1,
        regent=briefing.states[0].id,
        states={
            plan.id: State(
                plan.id,
                plan.name or plan.id,
                plan.military,
                plan.political,
                plan.glory,
                commands=len(plan.commands) or 1,
                deeds=tuple(c for c in board.strongholds if owners.get(c) == plan.id),
            )
            for plan in briefing.states
        },
        treaties=_treaties(briefing),
        proposals=[],
        owners=owners,
        garrisons={
            canton.id: Troops(**asdict(garrison), full=garrison.men)
            for canton in briefing.cantons
            if canton.stronghold and (garrison := canton.stronghold.garrison)
        },
        legions={plan.id: _legion(plan) for plan in briefing.legions},
        engagements=[],
        outcome=None,
        sightings={s.id: charts for s in briefing.states},
    )
    if briefing.settings.court:
        _open_court(world, briefing)
    return world


def with_catalogue(briefing: Briefing) -> Briefing:
    """The briefing as a campaign keeps it: if it has a court, with a catalogue of its own."""
    if briefing.catalogue or not briefing.settings.court:
        return briefing
    return replace(briefing, catalogue=catalogue_of(briefing.theme))


def codex_of(briefing: Briefing) -> Codex:
    return Codex(briefing.catalogue or catalogue_of(briefing.theme))


def _open_court(world: World, briefing: Briefing) -> None:
    codex = codex_of(briefing)
    places = {c.id: c.stronghold.place for c in briefing.cantons if c.stronghold}
    world.court = Court(
        codex,
        {state: Household(codex.customs.treasury) for state in world.states},
        {canton: place for canton, place in places.items() if place},
        tuple(
            Lot(key, codex.customs.shelf_turns) for wares, n in codex.shelves for key in wares[:n]
        ),
    )
    # Every stronghold has a garrison, if only of no men, to hold what is attached to it.
    world.garrisons = {
        canton: replace(
            world.garrisons.get(canton, Troops(men=0, full=0)),
            abilities=codex.catalogue.places[place].abilities if place else (),
        )
        for canton, place in places.items()
    }


def board_of(cantons: tuple[CantonPlan, ...]) -> Board:
    return Board.joining(
        Canton(
            c.id, c.name or c.id, c.terrain, c.neighbours, c.stronghold.value if c.stronghold else 0
        )
        for c in cantons
    )


def _legion(plan: LegionPlan) -> Legion:
    fields: dict[str, Any] = asdict(plan) | {"name": plan.name or plan.id, "full": plan.men}
    del fields["roster"]
    return Legion(**fields)


def _treaties(briefing: Briefing) -> Treaties:
    states = [state.id for state in briefing.states]
    relations = {a: {b: briefing.settings.relation for b in states if b != a} for a in states}
    treaties = (
        Treaties(relations, never_allied=briefing.never_allied)
        .relating(briefing.peaces, "peace")
        .relating(briefing.closed, "closed")
        .relating(briefing.wars, "war")
    )
    for alliance in briefing.alliances:
        if len(alliance) > 1:
            treaties = treaties.allying(alliance)
    return treaties


def contradictions(briefing: Briefing) -> Iterator[tuple[str, str]]:
    """Each place that makes a briefing unplayable, with the cause."""
    if not briefing.states:
        yield "states", "there must be at least one state"
    if any(state.id == NEUTRALS for state in briefing.states):
        yield "states", f"the id {NEUTRALS!r} is kept for the neutrals"
    if briefing.theme not in themes():
        yield "theme", f"there is no theme {briefing.theme!r}"
    elif briefing.settings.court:
        yield from _at_court(briefing)
    commands = [
        command_id(state.id, number + 1)
        for state in briefing.states
        for number in range(len(state.commands) or 1)
    ]
    for part, ids in (
        ("states", commands),
        ("cantons", [canton.id for canton in briefing.cantons]),
        ("legions", [legion.id for legion in briefing.legions]),
    ):
        yield from ((part, f"the id {i!r} is used twice") for i, n in Counter(ids).items() if n > 1)
    yield from _on_the_map(briefing)
    yield from _in_the_treaties(briefing)


def _at_court(briefing: Briefing) -> Iterator[tuple[str, str]]:
    catalogue = codex_of(briefing).catalogue
    yield from ((f"catalogue.{place}", cause) for place, cause in flaws(catalogue))
    for number, canton in enumerate(briefing.cantons):
        place = canton.stronghold and canton.stronghold.place
        if place and place not in catalogue.places:
            yield f"cantons[{number}].stronghold.place", f"there is no place {place!r}"


def _on_the_map(briefing: Briefing) -> Iterator[tuple[str, str]]:
    states = {state.id: state for state in briefing.states}
    cantons = {canton.id for canton in briefing.cantons}
    for place, canton in enumerate(briefing.cantons):
        for unknown in sorted(set(canton.neighbours) - cantons):
            yield f"cantons[{place}].neighbours", f"there is no canton {unknown!r}"
        if canton.owner is not None and canton.owner not in states:
            yield f"cantons[{place}].owner", f"there is no state {canton.owner!r}"
    for place, link in enumerate(briefing.atlas.links):
        for unknown in sorted(set(link.ends) - cantons):
            yield f"atlas.links[{place}]", f"there is no canton {unknown!r}"
    taken: set[str] = set()
    for place, legion in enumerate(briefing.legions):
        if legion.canton not in cantons:
            yield f"legions[{place}].canton", f"there is no canton {legion.canton!r}"
        elif legion.canton in taken:
            yield f"legions[{place}].canton", f"{legion.canton!r} already holds a legion"
        taken.add(legion.canton)
        if legion.state is None:
            continue
        if legion.state not in states:
            yield f"legions[{place}].state", f"there is no state {legion.state!r}"
        elif legion.command > (len(states[legion.state].commands) or 1):
            yield f"legions[{place}].command", f"{legion.state!r} has no command {legion.command}"


def _in_the_treaties(briefing: Briefing) -> Iterator[tuple[str, str]]:
    states = {state.id for state in briefing.states}
    settled: dict[frozenset[str], str] = {}
    for part in ("alliances", "peaces", "closed", "wars", "never_allied"):
        for place, group in enumerate(getattr(briefing, part)):
            where = f"{part}[{place}]"
            if unknown := sorted(set(group) - states):
                yield where, f"there is no state {unknown[0]!r}"
            elif len(set(group)) < len(group):
                yield where, "a state is named twice"
            elif part != "never_allied":
                for a, b in combinations(group, 2):
                    first = settled.setdefault(frozenset((a, b)), part)
                    if first != part and part != "peaces":
                        yield where, f"{a!r} and {b!r} are already in {first}"
    for state, count in Counter(s for side in briefing.alliances for s in set(side)).items():
        if count > 1:
            yield "alliances", f"{state!r} is in more than one alliance"
