"""What battles, strongholds and posts are worth."""

from collections.abc import Iterable
from heapq import nlargest
from math import sqrt
from typing import NamedTuple

from msgspec.structs import replace

from rules.bots.court.bounties import for_ground, for_victory
from rules.bots.odds import WALKOVER, Odds, odds
from rules.bots.outlook import Outlook
from rules.field.battles import fighter, gather
from rules.field.ground import refuges
from rules.world.ids import CantonId, StateId
from rules.world.pieces import THOUSAND, Legion, Troops

# No legion is counted on for longer than this.
SERVICE = 10
# What a thousand enemy dead are worth beyond their points: the enemy is the weaker for it.
ATTRITION = 0.3
# How likely a state at peace is to strike, beside one at war.
TREACHERY = 0.3
# How many of the legions that could strike a canton are reckoned with.
WORST_THREATS = 3


def strength(troops: Troops) -> float:
    """A rough measure, for comparing armies that are not about to meet."""
    return sqrt(troops.men / THOUSAND * max(1, sum(troops.values)))


def reinforcement(outlook: Outlook, legion: Legion, men: float) -> float:
    """The worth of more men, or of fewer. The last men of a legion are the dearest."""
    whole = outlook.skill.thrift * min(SERVICE, outlook.turns_left) * strength(legion)
    return whole * (sqrt(max(0, 1 + men / legion.men)) - 1)


def weigh(
    outlook: Outlook,
    attacker: Legion,
    helping: list[Legion],
    defender: Troops,
    holding: list[Legion],
) -> Odds:
    effects, rout = outlook.effects, outlook.world.settings.rout
    ours = fighter(attacker, helping, effects(attacker))
    return odds(ours, fighter(defender, holding, effects(defender)), outlook.trials, rout)


def supporters(
    outlook: Outlook, canton: CantonId, state: StateId | None, against: StateId | None, but: Troops
) -> list[Legion]:
    key = canton, state, against
    if key not in outlook.parties:
        outlook.parties[key] = gather(outlook.world, canton, state, None, against).legions
    principal = but.id if isinstance(but, Legion) else None
    return [outlook.world.legions[each] for each in outlook.parties[key] if each != principal]


def bloodshed(
    outlook: Outlook, legion: Legion, enemy: StateId | None, lost: float, killed: float
) -> float:
    """The worth of a battle's dead, in thousands."""
    military = {outlook.state: killed}
    political = dict.fromkeys(outlook.side, -lost)
    if enemy:
        military[enemy] = lost
        political.update(dict.fromkeys(outlook.world.side(enemy), -killed))
    return (
        outlook.stakes.worth("military", military) * outlook.temperament.battle
        + outlook.stakes.worth("political", political)
        + reinforcement(outlook, legion, -lost * THOUSAND)
        + ATTRITION * killed
    )


def holding(outlook: Outlook, canton: CantonId, rather_than: StateId | None) -> float:
    """The worth of our side's having a stronghold's income, and not another's."""
    total = outlook.world.board[canton].value * min(outlook.skill.tenure, outlook.turns_left)
    change = dict.fromkeys(outlook.world.side(rather_than), -total) if rather_than else {}
    return outlook.stakes.worth("political", change | dict.fromkeys(outlook.side, total))


def capture(outlook: Outlook, canton: CantonId) -> float:
    if canton not in outlook.captures:
        outlook.captures[canton] = _capture(outlook, canton)
    return outlook.captures[canton]


def _capture(outlook: Outlook, canton: CantonId) -> float:
    world = outlook.world
    owner = world.owners.get(canton)
    if canton not in world.board.strongholds or owner in outlook.side:
        return for_ground(outlook, canton)
    worth = holding(outlook, canton, owner)
    if canton not in world.states[outlook.state].deeds:
        worth += outlook.stakes.worth("glory", {outlook.state: world.settings.deeds})
    return worth * outlook.temperament.conquest + for_ground(outlook, canton)


def garrison_of(outlook: Outlook, canton: CantonId) -> Troops | None:
    garrison = outlook.world.garrisons.get(canton)
    return garrison if garrison and garrison.men else None


class Assault(NamedTuple):
    worth: float
    # Of entering the canton.
    chance: float


def assault(
    outlook: Outlook, legion: Legion, canton: CantonId, joining: Iterable[Legion] = ()
) -> Assault:
    """An attack on a canton, with the supporters it has now and those `joining`."""
    if joining:
        return _assault(outlook, legion, canton, joining)
    if (legion, canton) not in outlook.assaults:
        outlook.assaults[legion, canton] = _assault(outlook, legion, canton, ())
    return Assault(*outlook.assaults[legion, canton])


def _assault(
    outlook: Outlook, legion: Legion, canton: CantonId, joining: Iterable[Legion]
) -> Assault:
    world, enemy = outlook.world, outlook.holder(canton)
    garrison = None if world.owners.get(canton) in outlook.side else garrison_of(outlook, canton)
    helping = supporters(outlook, canton, outlook.state, enemy, legion)
    helping += [other for other in joining if other not in helping]
    worth, chance = 0.0, 1.0
    for defender in filter(None, (world.at(canton), garrison)):
        friends = supporters(outlook, canton, enemy, outlook.state, defender)
        fight = weigh(outlook, legion, helping, defender, friends)
        worth += chance * bloodshed(outlook, legion, enemy, fight.lost, fight.killed)
        chance *= fight.wins
        worth += chance * for_victory(outlook, defender)
    return Assault(worth + chance * capture(outlook, canton), chance)


def safety(outlook: Outlook, legion: Legion, canton: CantonId) -> float:
    """What standing in a canton saves of a stronghold, less what it risks in men."""
    if (legion, canton) not in outlook.posts:
        outlook.posts[legion, canton] = _safety(outlook, legion, canton)
    return outlook.posts[legion, canton]


def _safety(outlook: Outlook, legion: Legion, canton: CantonId) -> float:
    world = outlook.world
    worst = saved = 0.0
    owner = world.owners.get(canton)
    guards = canton in world.board.strongholds and (owner in outlook.side or outlook.hostile(owner))
    garrison = garrison_of(outlook, canton) if owner in outlook.side else None
    threats = filter(None, (world.legions.get(x.id) for x in outlook.threats.get(canton, ())))
    for enemy in nlargest(WORST_THREATS, (x for x in threats if x.canton != canton), key=strength):
        likelihood = outlook.skill.wariness * (1 if outlook.hostile(enemy.state) else TREACHERY)
        friends = supporters(outlook, canton, outlook.state, enemy.state, legion)
        helping = supporters(outlook, canton, enemy.state, outlook.state, enemy)
        fight = weigh(outlook, enemy, helping, legion, friends)
        if fight.killed > fight.lost:
            harm = bloodshed(outlook, legion, enemy.state, fight.killed, fight.lost)
            if fight.wins and not refuges(world, replace(legion, canton=canton)):
                harm += fight.wins * reinforcement(outlook, legion, -legion.men)
            worst = min(worst, likelihood * harm)
        if guards:
            falls = weigh(outlook, enemy, helping, garrison, friends) if garrison else WALKOVER
            at_stake = holding(outlook, canton, enemy.state)
            saved = max(saved, likelihood * falls.wins * (1 - fight.wins) * at_stake)
    return (saved + worst) * outlook.temperament.caution
