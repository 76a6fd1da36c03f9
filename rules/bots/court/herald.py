"""Demands, insults and blood feuds, and the terms on which a vendetta is worth claiming."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from rules.bots.agenda import Motion
from rules.bots.appraisal import assault, strength
from rules.bots.court.counsel import Claim, Counsel
from rules.bots.court.tariff import SLOT
from rules.court.items import praetors
from rules.court.quarrels import Demand, Insult, quarrels
from rules.court.vendettas import TURNS_TO_NAME, ClaimVendetta, DeclareBloodFeud, bonus, most_wager
from rules.world.households import GoalKind
from rules.world.ids import CantonId, StateId

# The chance that a plan which works in the head works in the field, given all the time it needs.
RESOLVE: dict[GoalKind, float] = {"cantons": 0.9, "legions": 0.55, "stronghold": 0.65}
# The share of that chance which is lost with no turn to spare. Each spare turn loses it again.
HASTE = 0.35
# What each goal already pursued leaves of that chance.
DISTRACTED = 0.6
MOST_CANTONS = 4
# How many of the strongest legions a plan may rest on.
SPEARHEADS = 2
# A duel against a praetor that we know of, and against a state that has shown none.
EVEN_DUEL, UNOPPOSED_DUEL = 0.5, 0.75
# The chance that a demand is refused, with the worth that the two turns' wait leaves.
REFUSED = 0.5
# The chance that an insult is swallowed by a state that could strike back, and by one that cannot.
SWALLOWED = {True: 0.35, False: 0.85}
# What it costs to be fought by a state with legions at our border.
INVASION = 10
# What a vendetta costs its victim, which matters as far as that state is the one to beat.
CURB = 30
# The turns that it takes to provoke and win one vendetta.
TURNS_A_VENDETTA = 6


class Plan(NamedTuple):
    goal: GoalKind
    size: int
    canton: CantonId | None
    chance: float
    turns: int
    # What the fighting itself would bring.
    spoils: float = 0


def duel_stakes(counsel: Counsel) -> float:
    """Between winning and losing the duels that we are to fight."""
    world, tariff = counsel.world, counsel.tariff
    return sum(
        (2 * each.wager + bonus(world, "single_combat", 1, 0, 0)) * tariff.glory + 2 * tariff.point
        for each in world.treaties.vendettas
        if each.single_combat and counsel.state in each.pair
    )


def _marches(counsel: Counsel, rival: StateId) -> Iterator[Plan]:
    world, outlook = counsel.world, counsel.outlook
    for legion in nlargest(SPEARHEADS, outlook.free_legions(), key=strength):
        distances = outlook.approach(legion, rival)
        pace = max(1, legion.move)
        open_ground = []
        for canton, distance in distances.items():
            turns, stander = -(-distance // pace), world.at(canton)
            if stander or canton in world.board.strongholds:
                spoils, chance = assault(outlook, legion, canton)
                if chance and spoils > 0:
                    goal: GoalKind = "legions" if stander else "stronghold"
                    seat = None if stander else canton
                    yield Plan(goal, 1, seat, chance * RESOLVE[goal], turns, spoils)
            else:
                open_ground.append(distance)
        if count := min(MOST_CANTONS, len(open_ground) // 2):
            turns = -(-(min(open_ground) + count - 1) // pace)
            guarded = counsel.armies[rival] > counsel.armies[counsel.state]
            yield Plan("cantons", count, None, RESOLVE["cantons"] - 0.2 * guarded, turns)


def plans(counsel: Counsel, rival: StateId) -> list[Plan]:
    found = list(_marches(counsel, rival))
    if champions := praetors(counsel.world, counsel.state):
        theirs = (x for x in counsel.world.legions.values() if x.state == rival)
        opposed = any(item.kind == "praetor" for x in theirs for item in x.attachments)
        edge = max(each.level - 1 + len(each.training) for each in champions)
        chance = min(0.9, (EVEN_DUEL if opposed else UNOPPOSED_DUEL) + 0.05 * edge)
        found.append(
            Plan("single_combat", 1, None, chance, 0, -2 * counsel.tariff.point * (1 - chance))
        )
    return found


def _claims(counsel: Counsel, rival: StateId, plan: Plan, glory: int) -> Iterator[Claim]:
    world, tariff, customs = counsel.world, counsel.tariff, counsel.catalogue.customs
    bold = counsel.outlook.skill.sovereign
    most = min(glory, most_wager(world, plan.goal, plan.size)) if bold else 0
    lost = tariff.glory + tariff.shame(rival)
    attention = DISTRACTED ** len(counsel.household.goals)
    for term in range(customs.shortest_term, customs.longest_term + 1):
        spare = min(term, tariff.turns) - (plan.turns or TURNS_TO_NAME + 1)
        if spare >= 0:
            chance = plan.chance * (attention * (1 - HASTE ** (spare + 1)) if plan.turns else 1)
            for wager in sorted({customs.least_wager, max(customs.least_wager, most)}):
                won = bonus(world, plan.goal, plan.size, wager, term) * tariff.glory
                worth = chance * (won + plan.spoils / 2) - (1 - chance) * wager * lost
                terms = ClaimVendetta(rival, wager, term, plan.goal, plan.size, plan.canton)
                yield Claim(worth - plan.turns * SLOT / 2, terms)


def best_claim(counsel: Counsel, rival: StateId, staked: int = 0) -> Claim | None:
    glory = counsel.world.states[counsel.state].glory - staked
    purse = min(glory, counsel.catalogue.customs.most_wager)
    if (rival, purse) not in counsel.claims:
        claims = (c for plan in plans(counsel, rival) for c in _claims(counsel, rival, plan, purse))
        counsel.claims[rival, purse] = max(claims, key=lambda claim: claim.worth, default=None)
    return counsel.claims[rival, purse]


def peril(counsel: Counsel, rival: StateId) -> float:
    """What a rival's legions might do to us, were they free to."""
    if rival not in counsel.at_the_border:
        return 0
    ours = max(1, counsel.armies[counsel.state])
    return INVASION * counsel.armies[rival] / ours * counsel.outlook.temperament.caution


def _approachable(counsel: Counsel) -> list[StateId]:
    busy = {
        state
        for each in quarrels(counsel.world)
        if counsel.state in (each.sender, each.target)
        for state in (each.sender, each.target)
    }
    others = counsel.tariff.menace if counsel.outlook.skill.sovereign else ()
    return [s for s in others if s not in busy and not counsel.outlook.hostile(s)]


def provocations(counsel: Counsel) -> Iterator[Motion]:
    world, tariff, customs = counsel.world, counsel.tariff, counsel.catalogue.customs
    glory = world.states[counsel.state].glory
    if tariff.turns == 1:
        return
    # The same legions cannot pursue every goal.
    pursuits = len(counsel.household.goals) + sum(
        q.sender == counsel.state for q in quarrels(world)
    )
    champion = praetors(world, counsel.state) and not duel_stakes(counsel)
    scorn = max(0, customs.insult_glory + world.boon(counsel.state, "scorn"))
    for rival in _approachable(counsel):
        exposed, danger = rival in counsel.at_the_border, peril(counsel, rival)
        landed = scorn * (tariff.glory + tariff.shame(rival))
        rejected = -customs.insult_stake * tariff.glory - danger
        worth = SWALLOWED[exposed] * landed + (1 - SWALLOWED[exposed]) * rejected
        yield Motion(worth * counsel.outlook.temperament.battle, Insult(rival))
        # One who wants a vendetta asks for more than will be paid.
        resources = min(customs.most_demanded, 2 * (glory - customs.least_wager))
        if resources > 0 and tariff.turns > 3 and (champion or pursuits < counsel.slots - 1):
            claim = best_claim(counsel, rival, staked=(resources + 1) // 2)
            if claim and claim.worth > danger:
                worth = claim.worth - danger + CURB * tariff.menace[rival]
                worth *= REFUSED / (1 + pursuits)
                yield Motion(worth + tariff.resource * resources / 4, Demand(rival, resources))


def feuds(counsel: Counsel) -> Iterator[Motion]:
    """Open war on a beaten rival saves the turns that protocol takes, but wins no more wagers."""
    world, outlook = counsel.world, counsel.outlook
    for order in DeclareBloodFeud.choices(world, counsel.state) if outlook.skill.sovereign else ():
        if not order.objection(world, counsel.state) and not outlook.hostile(order.target):
            prizes = {p.canton: p.chance * p.spoils for p in _marches(counsel, order.target)}
            weaker = counsel.armies[order.target] < sum(map(strength, counsel.legions))
            claim = best_claim(counsel, order.target)
            forgone = max(0, claim.worth if claim else 0) * (outlook.turns_left // TURNS_A_VENDETTA)
            worth = weaker * sum(prizes.values()) - forgone
            yield Motion(worth - peril(counsel, order.target), order)
