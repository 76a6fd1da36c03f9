"""What battles, strongholds and posts are worth."""

from collections.abc import Iterable

from rules.bots.odds import WALKOVER, Odds, odds
from rules.bots.outlook import Outlook
from rules.field.battles import fighter, gather
from rules.world.ids import CantonId, StateId
from rules.world.pieces import THOUSAND, Legion, Troops

# Beside the points that their deaths move, a thousand men are worth the slots that replace them.
THOUSAND_MEN = 1.0
# The share of the remaining turns for which a stronghold is expected to stay in the same hands.
TENURE = 0.6
# How likely a state at peace is to strike, beside one at war.
TREACHERY = 0.3


def price_of_men(outlook: Outlook) -> float:
    return THOUSAND_MEN * min(1, (outlook.turns_left + 1) / 6)


def strength(troops: Troops) -> float:
    """A rough measure, for comparing armies that are not about to meet."""
    return float((troops.men / THOUSAND * sum(troops.values)) ** 0.5)


def weigh(
    outlook: Outlook,
    attacker: Legion,
    helping: list[Legion],
    defender: Troops,
    holding: list[Legion],
) -> Odds:
    fighters = fighter(attacker, helping), fighter(defender, holding)
    return odds(*fighters, outlook.trials, outlook.world.settings.rout)


def supporters(
    outlook: Outlook, canton: CantonId, state: StateId | None, against: StateId | None, but: Troops
) -> list[Legion]:
    party = gather(outlook.world, canton, state, None, against)
    return [x for x in map(outlook.world.legions.__getitem__, party.legions) if x is not but]


def bloodshed(outlook: Outlook, enemy: StateId | None, lost: float, killed: float) -> float:
    """The worth of a battle's dead, in thousands."""
    military = {outlook.state: killed}
    political = dict.fromkeys(outlook.side, -lost)
    if enemy:
        military[enemy] = lost
        political.update(dict.fromkeys(outlook.world.side(enemy), -killed))
    return (
        outlook.stakes.worth("military", military) * outlook.temperament.battle
        + outlook.stakes.worth("political", political)
        + price_of_men(outlook) * (killed / 3 - lost)
    )


def holding(outlook: Outlook, canton: CantonId, rather_than: StateId | None) -> float:
    """The worth of our side's having a stronghold's income, and not another's."""
    total = outlook.world.board[canton].value * (1 + TENURE * (outlook.turns_left - 1))
    change = dict.fromkeys(outlook.world.side(rather_than), -total) if rather_than else {}
    return outlook.stakes.worth("political", change | dict.fromkeys(outlook.side, total))


def capture(outlook: Outlook, canton: CantonId) -> float:
    world = outlook.world
    owner = world.owners.get(canton)
    if canton not in world.board.strongholds or owner in outlook.side:
        return 0
    worth = holding(outlook, canton, owner)
    if canton not in world.states[outlook.state].deeds:
        worth += outlook.stakes.worth("glory", {outlook.state: world.settings.deeds})
    return worth * outlook.temperament.conquest


def garrison_of(outlook: Outlook, canton: CantonId) -> Troops | None:
    garrison = outlook.world.garrisons.get(canton)
    return garrison if garrison and garrison.men else None


def assault(
    outlook: Outlook, legion: Legion, canton: CantonId, joining: Iterable[Legion] = ()
) -> float:
    """The worth of attacking a canton, with the supporters it has now and those `joining`."""
    world, enemy = outlook.world, outlook.holder(canton)
    garrison = None if world.owners.get(canton) in outlook.side else garrison_of(outlook, canton)
    helping = supporters(outlook, canton, outlook.state, enemy, legion)
    helping += [other for other in joining if other not in helping]
    worth, chance = 0.0, 1.0
    for defender in filter(None, (world.at(canton), garrison)):
        friends = supporters(outlook, canton, enemy, outlook.state, defender)
        fight = weigh(outlook, legion, helping, defender, friends)
        # A legion that cannot withdraw and muster again is lost for good.
        ruin = 0 if world.settings.rout else fight.loses * _keep(outlook, legion)
        worth += chance * (bloodshed(outlook, enemy, fight.lost, fight.killed) - ruin)
        chance *= fight.wins
    return worth + chance * capture(outlook, canton)


def _keep(outlook: Outlook, legion: Legion) -> float:
    return price_of_men(outlook) * legion.full / THOUSAND * 2


def safety(outlook: Outlook, legion: Legion, canton: CantonId) -> float:
    """What standing in a canton saves of a stronghold, less what it risks in men."""
    worst = saved = 0.0
    guards = canton in outlook.world.board.strongholds and outlook.holder(canton) in outlook.side
    for enemy in outlook.threats.get(canton, ()):
        likelihood = outlook.skill.wariness * (1 if outlook.hostile(enemy.state) else TREACHERY)
        friends = supporters(outlook, canton, outlook.state, enemy.state, legion)
        helping = supporters(outlook, canton, enemy.state, outlook.state, enemy)
        helping = [other for other in helping if other.id != enemy.id]
        fight = weigh(outlook, enemy, helping, legion, friends)
        if fight.killed > fight.lost:
            ruin = 0 if outlook.world.settings.rout else fight.wins * _keep(outlook, legion)
            harm = bloodshed(outlook, enemy.state, fight.killed, fight.lost) - ruin
            worst = min(worst, likelihood * harm)
        if guards:
            garrison = garrison_of(outlook, canton)
            falls = weigh(outlook, enemy, helping, garrison, friends) if garrison else WALKOVER
            at_stake = holding(outlook, canton, enemy.state)
            saved = max(saved, likelihood * falls.wins * (1 - fight.wins) * at_stake)
    return (saved + worst) * outlook.temperament.caution
