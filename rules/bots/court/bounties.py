"""What the court adds to the worth of a march: Glory, places of power and vendetta goals."""

from rules.bots.outlook import Outlook
from rules.court.vendettas import bonus
from rules.world.households import Goal
from rules.world.ids import CantonId, StateId
from rules.world.pieces import Legion, Troops

# The chance of a twist's prize, in a standoff, to a legion that would win the battle.
UNCONTESTED = 0.7


def at_stake(outlook: Outlook, goal: Goal) -> float:
    """Between meeting a goal of ours and failing."""
    world, tariff = outlook.world, outlook.tariff
    vendetta = next(v for v in world.treaties.vendettas if v.pair == (outlook.state, goal.rival))
    wager, term = vendetta.wager, vendetta.until - vendetta.opened + 1
    glory = wager + bonus(world, goal.kind, goal.count, wager, term)
    return glory * tariff.glory + wager * tariff.shame(goal.rival)


def _step(outlook: Outlook, rival: StateId | None, kind: str, deed: str) -> float:
    """A deed's share of what is left of a goal, if it counts towards one."""
    for goal in outlook.world.household(outlook.state).goals:
        wanted = goal.rival == rival and (goal.kind == kind or goal.canton == deed)
        if wanted and deed not in goal.done and (left := goal.count - len(goal.done)) > 0:
            return at_stake(outlook, goal) / left
    return 0


def for_ground(outlook: Outlook, canton: CantonId) -> float:
    """For taking a canton."""
    world = outlook.world
    if not world.court or (owner := world.owners.get(canton)) == outlook.state:
        return 0
    worth = _step(outlook, owner, "cantons", canton) if owner else 0
    if (place := world.court.places.get(canton)) and owner not in outlook.side:
        ours = {world.court.places.get(seat) for seat in world.strongholds_of(outlook.state)}
        if place not in ours:
            boons = world.codex.catalogue.places[place].boons
            worth += outlook.tariff.boons(boons, int(outlook.skill.tenure))
    return worth


def for_victory(outlook: Outlook, beaten: Troops) -> float:
    """For winning a battle. A twist has its prize with or without a court."""
    world, worth = outlook.world, 0.0
    if world.court:
        worth = outlook.tariff.glory * (beaten.level + outlook.battle_glory)
    if isinstance(beaten, Legion):
        if twist := world.twists.get(beaten.id):
            worth += UNCONTESTED * twist.prize * outlook.tariff.glory
        worth += _step(outlook, beaten.state, "legions", beaten.id)
    return worth
