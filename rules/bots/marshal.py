"""Where the legions should march."""

from collections.abc import Iterator
from functools import partial
from itertools import starmap
from typing import NamedTuple

from rules.bots.agenda import Motion
from rules.bots.appraisal import assault, capture, reinforcement, safety, strength
from rules.bots.court.bounties import for_ground
from rules.bots.outlook import Outlook
from rules.field.marching import March
from rules.field.routes import Route
from rules.world.ids import CantonId
from rules.world.pieces import THOUSAND, Legion

# A canton scores nothing, but carries supply and sight.
CANTON = 0.3
# Each further turn to a goal leaves this much of its worth: rivals are marching too.
PATIENCE = 0.85
# What is left of a goal that a comrade is nearer to, or that needs a war declared first.
SECOND_IN_LINE = 0.3
UNDECLARED = 0.5
# Legions this near a goal are counted on to support an attack on it.
RALLYING_DISTANCE = 5
# The turns for which a legion out of supply is expected to stay so.
HUNGRY_TURNS = 3
# How many marches each legion puts forward.
OFFERED = 2


def marches(outlook: Outlook) -> Iterator[Motion]:
    nearby = _legions_by_goal(outlook)
    for legion in outlook.free_legions():
        if legion.id in outlook.play.marched:
            continue
        if legion not in outlook.marches:
            goals = {
                goal: worth
                for goal in outlook.bearings[legion.canton]
                if (worth := _prize(outlook, legion, goal, nearby[goal])) > 0
            }
            outlook.marches[legion] = [*_best_marches(outlook, legion, goals)]
        yield from starmap(Motion, outlook.marches[legion])


def _legions_by_goal(outlook: Outlook) -> dict[CantonId, list[tuple[int, Legion]]]:
    nearby: dict[CantonId, list[tuple[int, Legion]]] = {}
    for legion in outlook.world.legions.values():
        if legion.state == outlook.state and not legion.pinned:
            for goal, distance in outlook.bearings[legion.canton].items():
                nearby.setdefault(goal, []).append((distance, legion))
    return nearby


def _prize(
    outlook: Outlook, legion: Legion, goal: CantonId, nearby: list[tuple[int, Legion]]
) -> float:
    """What a legion would bring about by reaching a goal, alone or with its comrades."""
    world, holder = outlook.world, outlook.holder(goal)
    if holder in outlook.side:
        return 0 if world.at(goal) else safety(outlook, legion, goal)
    distance = outlook.bearings[legion.canton][goal]
    worth = assault(outlook, legion, goal).worth
    others = [(away, other) for away, other in nearby if other is not legion]
    nearer = [other for away, other in others if away < distance]
    if nearer and assault(outlook, max(nearer, key=strength), goal).worth > 0.7 * worth > 0:
        worth *= SECOND_IN_LINE
    elif worth <= capture(outlook, goal) / 2:
        band = [legion, *(other for away, other in others if away <= RALLYING_DISTANCE)]
        leader, *joining = sorted(band, key=strength, reverse=True)[:3]
        if joining and (legion is leader or legion in joining):
            worth = max(
                worth, assault(outlook, leader, goal, joining).worth / (1 + len(joining) / 2)
            )
    return worth if outlook.hostile(holder) else worth * UNDECLARED


class Prospect(NamedTuple):
    """A march, before the risks of where it ends."""

    worth: float
    route: Route
    # Of getting there.
    chance: float = 1


def _prospects(
    outlook: Outlook, legion: Legion, goals: dict[CantonId, float]
) -> Iterator[Prospect]:
    forcing = reinforcement(outlook, legion, -THOUSAND)
    ambush = outlook.skill.wariness * reinforcement(outlook, legion, -legion.men / 3)
    pursuing = outlook.world.household(outlook.state).goals
    for route in outlook.routes(legion):
        end, chance = route.path[-1], 1.0
        if route.meeting == "battle":
            worth, chance = assault(outlook, legion, end)
            if worth <= 0:
                continue
        elif route.meeting == "enter":
            worth = _advance(outlook, legion, end, goals) + _to_the_guns(outlook, legion, end)
            worth += capture(outlook, end)
        else:
            continue
        if end in outlook.world.board.strongholds and end not in outlook.view.in_sight:
            worth += ambush - outlook.skill.wariness * capture(outlook, end)
        if pursuing:
            worth += sum(for_ground(outlook, canton) for canton in route.path[:-1])
        yield Prospect(worth + CANTON * route.gains + forcing * route.forced, route, chance)


def _best_marches(outlook: Outlook, legion: Legion, goals: dict[CantonId, float]) -> list[Motion]:
    hunger = reinforcement(outlook, legion, -THOUSAND * HUNGRY_TURNS)
    post = partial(safety, outlook, legion)
    fed = outlook.supply.reaches(legion.canton)
    staying = post(legion.canton) + hunger * (not fed)
    best: list[Motion] = []
    for worth, route, chance in sorted(_prospects(outlook, legion, goals), key=lambda p: -p.worth):
        *_, last, end = legion.canton, *route.path
        # Only a stronghold can be better than safe, so most posts need never be weighed.
        guards = end in outlook.world.board.strongholds or chance < 1
        if guards or worth - staying > (best[-1].worth if len(best) == OFFERED else 0):
            worth += chance * post(end) + ((1 - chance) * post(last) if chance < 1 else 0)
            path = route.path if chance > 0.5 else route.path[:-1]
            worth += hunger * (not (_ends_supplied(outlook, path) if path else fed))
            best.append(Motion(worth - staying, March(legion.id, route.path, route.forced)))
            best = sorted(best, key=lambda motion: -motion.worth)[:OFFERED]
    return best


def _advance(
    outlook: Outlook, legion: Legion, end: CantonId, goals: dict[CantonId, float]
) -> float:
    """The march's share of the best goal that it brings nearer."""
    before, after = outlook.bearings[legion.canton], outlook.bearings[end]
    pace = max(1, legion.move)
    best = 0.0
    for goal, worth in goals.items():
        if goal in after and goal != end and after[goal] < before[goal]:
            turns = after[goal] / pace
            if turns <= outlook.turns_left:
                share = min(before[goal] - after[goal], pace + 1) / max(before[goal], 2 * pace)
                best = max(best, worth * share * PATIENCE**turns)
    return best


def _to_the_guns(outlook: Outlook, legion: Legion, end: CantonId) -> float:
    """An engagement opened this turn counts the supporters that arrive after it."""
    world = outlook.world
    for engagement in world.engagements:
        if engagement.opened == world.turn and outlook.state in engagement.attacker.states:
            beside = world.board[engagement.canton].neighbours
            if (end in beside) != (legion.canton in beside):
                return sum(legion.values) * (1 if end in beside else -1)
    return 0


def _ends_supplied(outlook: Outlook, path: tuple[CantonId, ...]) -> bool:
    """Whether its lines, lengthened by what the march takes, would reach the legion."""
    world = outlook.world
    supplied = linked = False
    for canton in path:
        owner = world.owners.get(canton)
        ours = owner in outlook.side or outlook.hostile(owner)
        depot = ours and canton in world.board.strongholds
        supplied = linked or depot or outlook.supply.reaches(canton)
        linked = supplied and ours
    return supplied
