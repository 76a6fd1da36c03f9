"""Who knows what. A view is built from an allow-list."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from itertools import chain
from typing import TypeVar

from msgspec.structs import replace

from rules.court.decoys import DecoyVanished, all_decoys, image
from rules.court.hosts import HostDeparted
from rules.field.ground import CantonTaken, LegionLost
from rules.field.prizes import TwistEnded
from rules.world.households import Court
from rules.world.ids import CantonId, StateId
from rules.world.memories import Memory, memorised, recall
from rules.world.pieces import Engagement, Item, Legion, Party, Sighting, Troops
from rules.world.play import Dispatch, Event, witnessed
from rules.world.position import View, World
from rules.world.treaties import Side
from rules.world.twists import Contender, Contest, Twist

T = TypeVar("T", bound=Troops)
# The events that correct a witness's memory of what is out of sight.
NEWS = {CantonTaken, LegionLost, TwistEnded, DecoyVanished, HostDeparted}


def sight(world: World, side: Side) -> frozenset[CantonId]:
    if not world.settings.fog:
        return frozenset(world.board.cantons)
    return frozenset(_sights(world, [side])[side])


def _sights(world: World, sides: Iterable[Side]) -> dict[Side, set[CantonId]]:
    """What each of these sides sees through the fog."""
    board, seen = world.board, world.lands(sides)
    posts: defaultdict[StateId | None, list[CantonId]] = defaultdict(list)
    for legion in world.legions.values():
        posts[legion.state].append(legion.canton)
    for state, household in world.court.households.items() if world.court else ():
        posts[state] += [vision.canton for vision in household.visions]
    for side, land in seen.items():
        lookouts = chain(land & board.strongholds.keys(), *[posts[state] for state in side])
        land.update(*map(board.horizon, lookouts))
    return seen


def view(world: World, state: StateId | None) -> View:
    """What a state knows; with None, what everyone does. Once it is over, everything."""
    if world.outcome:
        return open_view(world, state)
    side = world.side(state) if state else ()
    return _view(world, state, side, sight(world, side), opened=False)


def open_view(world: World, state: StateId | None = None) -> View:
    """The world with the fog lifted."""
    return _view(world, state, tuple(world.states), frozenset(world.board.cantons), opened=True)


def _view(
    world: World, state: StateId | None, side: Side, seen: frozenset[CantonId], *, opened: bool
) -> View:
    # Everything is listed in map order: the order of the world's own dicts tells its history.
    board, owners = world.board, world.owners
    standing = world.legions.values() if opened else _apparent(world, state)
    legions = [legion for legion in standing if legion.canton in seen]
    ours = [legion for legion in legions if opened or legion.state in side]
    theirs = [_from_outside(legion) for legion in legions if not (opened or legion.state in side)]
    theirs.sort(key=lambda legion: board.order[legion.canton])
    garrisons = {
        canton: garrison if opened or owners.get(canton) in side else _counted(garrison)
        for canton, garrison in world.garrisons.items()
        if canton in seen
    }
    if world.court and not opened:
        # Cards and decoys are kept even from allies.
        allied = [_face_down(legion) for legion in ours if legion.state != state]
        allied.sort(key=lambda legion: board.order[legion.canton])
        ours = [legion for legion in ours if legion.state == state] + allied
        garrisons |= {c: _face_down(g) for c, g in garrisons.items() if owners.get(c) != state}
    known = owners.keys() & seen.union(board.strongholds)
    return View(
        board=board,
        settings=world.settings,
        turn=world.turn,
        regent=world.regent,
        states=world.states,
        treaties=world.treaties,
        proposals=world.proposals,
        owners={canton: owners[canton] for canton in board.in_map_order(known)},
        garrisons=garrisons,
        legions={legion.id: legion for legion in ours + theirs},
        engagements=[_engagement(each, side) for each in world.engagements],
        outcome=world.outcome,
        twists={twist.id: _twist(twist, side) for twist in world.twists.values()},
        court=_court(world.court, state) if world.court and not opened else world.court,
        state=state,
        opened=opened,
        in_sight=seen,
        sightings=_recalled(world, state, seen) if state else {},
    )


def _apparent(world: World, state: StateId | None) -> list[Legion]:
    """The legions, and the decoys that a state would take for legions."""
    decoys = [image(world, decoy) for owner, decoy in all_decoys(world) if owner != state]
    return [*world.legions.values(), *decoys]


def _court(court: Court, state: StateId | None) -> Court:
    return Court(
        codex=court.codex,
        households={state: court.households[state]} if state else {},
        places=court.places,
        bazaar=court.bazaar,
        sold=court.sold,
        quarrels=court.quarrels,
        triumphs=court.triumphs,
        hosts=court.hosts,
    )


def _shown(troops: Troops) -> tuple[Item, ...]:
    """Its attachments as others see them: cards face down, and praetors without their training."""
    return tuple(
        Item(item.kind, "" if item.kind == "card" else item.entry, item.owner, level=item.level)
        for item in troops.attachments
    )


def _face_down(troops: T) -> T:
    return replace(troops, attachments=_shown(troops))


def _counted(troops: Troops) -> Troops:
    """Troops as a scout counts them, who cannot know their full strength."""
    return Troops(
        men=troops.men,
        full=troops.men,
        level=troops.level,
        ranged=troops.ranged,
        melee=troops.melee,
        infernal=troops.infernal,
        abilities=troops.abilities,
        attachments=troops.attachments and _shown(troops),
    )


def _from_outside(legion: Legion) -> Legion:
    return Legion(
        id=legion.id,
        name=legion.name,
        state=legion.state,
        canton=legion.canton,
        men=legion.men,
        full=legion.men,
        level=legion.level,
        move=legion.move,
        ranged=legion.ranged,
        melee=legion.melee,
        infernal=legion.infernal,
        pinned=legion.pinned,
        abilities=legion.abilities,
        attachments=legion.attachments and _shown(legion),
    )


def _engagement(engagement: Engagement, side: Side) -> Engagement:
    """Its place and states are public; its legions are known to the sides present."""
    if any(state in side for state in engagement.states):
        return engagement
    attacker, defender = (
        Party(engagement.attacker.states, ()),
        Party(engagement.defender.states, ()),
    )
    return Engagement(engagement.id, engagement.canton, engagement.opened, attacker, defender)


def _twist(twist: Twist, side: Side) -> Twist:
    """Its standoff is public. Who waits for a seat, and with which legions all came, is not."""
    if contest := twist.contest:
        seats = {
            seat: tuple(c if c.state in side else Contender(c.state, None) for c in contenders)
            for seat, contenders in contest.seats.items()
        }
        contest = Contest(contest.opened, seats, contest.standoff, contest.tabled)
    ours = tuple(each for each in twist.arrivals if each.state in side)
    legion = _from_outside(twist.legion)
    return Twist(twist.title, twist.story, legion, twist.prize, twist.last_turn, ours, contest)


def _recalled(world: World, state: StateId, seen: frozenset[CantonId]) -> Memory:
    memory = recall(world.sightings[state])
    recalled = {c: memory[c] for c in world.board.cantons if c in memory and c not in seen}
    # Everyone knows that a state that is out has nothing left.
    if gone := {each.id for each in world.states.values() if each.out}:
        for canton, sighting in recalled.items():
            if sighting.owner in gone:
                recalled[canton] = sighting = replace(sighting, owner=None)
            if sighting.legion and sighting.legion.state in gone:
                recalled[canton] = replace(sighting, legion=None)
    return recalled


def remember(before: World, world: World, dispatches: Sequence[Dispatch]) -> None:
    """Notes, for each state, what a step has taken out of its sight."""
    if not world.settings.fog:
        return
    saw, sees = (_sights(each, map(each.side, world.states)) for each in (before, world))
    news = [each for each in dispatches if type(each[1]) in NEWS]
    stood = {legion.canton: legion for legion in _apparent(before, None)}
    for state in world.states:
        seen = sees[world.side(state)]
        memory = recall(world.sightings[state])
        for canton in memory.keys() & seen:
            del memory[canton]
        for canton in world.board.in_map_order(saw[before.side(state)] - seen):
            memory[canton] = _sighting(before, canton, stood.get(canton))
        _correct(memory, world, state, seen, before.turn, witnessed(news, state))
        world.sightings[state] = memorised(memory)


def _sighting(world: World, canton: CantonId, legion: Legion | None) -> Sighting:
    garrison = world.garrisons.get(canton)
    return Sighting(
        world.turn,
        world.owners.get(canton),
        _from_outside(legion) if legion else None,
        _counted(garrison) if garrison else None,
    )


def _correct(
    memory: Memory,
    world: World,
    state: StateId,
    seen: Container[CantonId],
    turn: int,
    news: list[Event],
) -> None:
    """Strikes from memory what the state knows to be no longer so."""
    accounted_for = {legion.id for legion in _apparent(world, state) if legion.canton in seen}
    for event in news:
        if isinstance(event, CantonTaken):
            if event.canton not in seen:
                memory[event.canton] = Sighting(turn, event.state)
        elif isinstance(event, LegionLost):
            accounted_for.add(event.legion.id)
        elif isinstance(event, TwistEnded):
            accounted_for.add(event.twist)
        elif isinstance(event, DecoyVanished):
            accounted_for.add(event.decoy)
        elif isinstance(event, HostDeparted):
            accounted_for.add(event.legion)
    side = world.side(state)
    for canton, sighting in memory.items():
        if (legion := sighting.legion) and (legion.id in accounted_for or legion.state in side):
            memory[canton] = replace(sighting, legion=None)
