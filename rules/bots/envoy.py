"""War, peace and alliances, as the points advise."""

from collections.abc import Iterator

from rules.bots.agenda import Motion
from rules.bots.appraisal import assault, holding, strength
from rules.bots.outlook import Outlook
from rules.bots.stakes import Stakes, income
from rules.politics.alliances import (
    PER_MEMBER,
    LeaveAlliance,
    ProposeAlliance,
    alliance_terms,
    joining_price,
)
from rules.politics.peace import PEACE, OfferPeace, courted, peace_terms
from rules.politics.proposals import Accept, Refuse, awaiting, decide_proposals
from rules.politics.war import DECLARATION, DeclareWar
from rules.world.ids import StateId
from rules.world.play import Reply
from rules.world.treaties import Proposal, Side

# The share of the remaining turns that an alliance is expected to last.
CONSTANCY = 0.7
# An offer may well be refused, and a refused one is not made again at once.
ACCEPTANCE = 0.4
TURNS_BETWEEN_OFFERS = 4
# What an ally's sight, supply and support are worth, a turn.
FRIENDSHIP = 0.5


def answer(outlook: Outlook) -> list[Reply]:
    """Replies to every proposal. The outlook then supposes that those it accepts are made."""
    if outlook.command.number > 1:
        return []
    verdicts: dict[Accept, bool] = {}
    proposals = awaiting(outlook.world, outlook.state)
    for proposal in proposals:
        # A yes goes to the sender and the kind, not to one proposal, so each must be welcome.
        reply = Accept(proposal.kind, proposal.sender)
        verdicts[reply] = verdicts.get(reply, True) and _is_welcome(outlook, proposal)
    accepted = [reply for reply, welcome in verdicts.items() if welcome]
    decide_proposals(outlook.play, dict.fromkeys(outlook.world.states, accepted))
    outlook.forget(set())
    refused = [Refuse(x.proposal, x.sender) for x in verdicts if x not in accepted]
    return [*accepted, *refused]


def _is_welcome(outlook: Outlook, proposal: Proposal) -> bool:
    if proposal.kind == "peace":
        return _peace(outlook, proposal, {}) > 0
    return outlook.skill.sovereign and _alliance(outlook, outlook.stakes, proposal) > 0


def _spoils(outlook: Outlook, enemies: Side) -> float:
    """The best that our legions could do to these states within two turns."""
    return max(
        [0]
        + [
            assault(outlook, legion, goal).worth / (1 if distance <= legion.move else 2)
            for legion in outlook.free_legions()
            for goal, distance in outlook.bearings[legion.canton].items()
            if distance <= 2 * legion.move and outlook.holder(goal) in enemies
        ]
    )


def _peril(outlook: Outlook, enemies: Side) -> float:
    """What their legions in sight could take from us."""
    world, peril = outlook.world, 0.0
    for canton in world.strongholds_of(outlook.state):
        if foes := [x for x in outlook.threats.get(canton, ()) if x.state in enemies]:
            guards = map(world.at, (canton, *world.board[canton].neighbours))
            ours = [x for x in guards if x and x.state in outlook.side]
            defence = sum(map(strength, filter(None, [*ours, world.garrisons.get(canton)])))
            if sum(map(strength, foes)) > defence:
                peril += holding(outlook, canton, foes[0].state)
    return peril * outlook.temperament.caution


def _others(outlook: Outlook) -> list[StateId]:
    if outlook.command.number > 1:
        return []
    return [state for state in outlook.world.regent_order() if state not in outlook.side]


def _may_offer(outlook: Outlook, target: StateId, *, at_once: bool = False) -> bool:
    """A bot has no memory, so it spaces its offers by the calendar."""
    seats = list(outlook.world.states)
    if any(proposal.sender == outlook.state for proposal in outlook.world.proposals):
        return False
    turn = outlook.world.turn + 2 * seats.index(outlook.state) + seats.index(target)
    return at_once or turn % TURNS_BETWEEN_OFFERS == 0


def declarations(outlook: Outlook) -> Iterator[Motion]:
    world = outlook.world
    courting = {state for proposal in world.proposals for state in proposal.targets}
    for target in _others(outlook):
        order = DeclareWar(target)
        if target in outlook.fair_game - courting and (
            enemies := order.enemies(world, outlook.state)
        ):
            change = dict.fromkeys(enemies, -DECLARATION)
            change[outlook.state] = DECLARATION * len(enemies)
            worth = outlook.stakes.worth("political", change)
            worth += _spoils(outlook, enemies) - _peril(outlook, enemies) / 2
            scruple = outlook.skill.scruple * min(1, (outlook.turns_left - 1) / 4)
            yield Motion(worth - scruple / outlook.temperament.battle, order)


def _peace(outlook: Outlook, offer: Proposal, cost: dict[StateId, int]) -> float:
    enemies = offer.targets if outlook.state in offer.senders else offer.senders
    points = outlook.stakes.worth("political", dict.fromkeys(courted(offer), PEACE) | cost)
    other = offer.target if outlook.state in offer.senders else offer.sender
    prospect = ACCEPTANCE * _courtship(outlook, other)
    return points + prospect + _peril(outlook, enemies) - _spoils(outlook, enemies)


def peace_offers(outlook: Outlook) -> Iterator[Motion]:
    for target in _others(outlook):
        at_war = outlook.view.treaties.hostile(outlook.state, target)
        if at_war and outlook.turns_left > 1 and _may_offer(outlook, target):
            offer = peace_terms(outlook.world, outlook.state, target)
            price = {outlook.state: -PEACE * len(courted(offer))}
            wasted = outlook.stakes.worth("political", price)
            worth = ACCEPTANCE * _peace(outlook, offer, price) + (1 - ACCEPTANCE) * wasted
            yield Motion(worth, OfferPeace(target))


def _alliance(outlook: Outlook, stakes: Stakes, proposal: Proposal) -> float:
    """Each side gains the other's income, which may lift the partner past us."""
    # Two boards are won from enemies, so an alliance of most of the table starves its members.
    if 2 * len(proposal.senders + proposal.targets) > len(outlook.world.regent_order()):
        return 0
    turns = CONSTANCY * outlook.turns_left
    change: dict[StateId, float] = {}
    for side, other in (proposal.senders, proposal.targets), (proposal.targets, proposal.senders):
        gain = income(outlook.world, *other) * turns - joining_price(proposal)
        change.update(dict.fromkeys(side, gain))
    return stakes.worth("political", change) + _friendship(outlook)


def _friendship(outlook: Outlook) -> float:
    return FRIENDSHIP * outlook.turns_left * outlook.temperament.loyalty


def _courtship(outlook: Outlook, target: StateId) -> float:
    """The worth of an alliance with a state, if the public boards suggest that it would agree."""
    world = outlook.world
    proposal = alliance_terms(world, outlook.state, target)
    both_allied = min(len(proposal.senders), len(proposal.targets)) > 1
    if both_allied or not outlook.skill.sovereign or world.treaties.forbids(outlook.state, target):
        return 0
    worth = _alliance(outlook, outlook.stakes, proposal)
    if worth <= 0:
        return 0
    theirs = Stakes(outlook.view, target, outlook.skill.focus)
    return worth if _alliance(outlook, theirs, proposal) > 0 else 0


def alliance_offers(outlook: Outlook) -> Iterator[Motion]:
    world = outlook.world
    if outlook.side != outlook.view.side(outlook.state):
        return
    signed = world.treaties.signed.get(outlook.state, {})
    for target in _others(outlook):
        reconciled = signed.get(target, -1) >= world.turn - 1
        if _may_offer(outlook, target, at_once=reconciled) and not outlook.hostile(target):
            yield Motion(ACCEPTANCE * _courtship(outlook, target), ProposeAlliance(target))


def betrayals(outlook: Outlook) -> Iterator[Motion]:
    """Allies draw the same income, so only leaving can pass one on the Political board."""
    world, side = outlook.world, outlook.side
    if not outlook.skill.sovereign or len(side) == 1 or side != outlook.view.side(outlook.state):
        return
    allies = tuple(state for state in side if state != outlook.state)
    fine, turns = PER_MEMBER * len(side), outlook.turns_left
    # The declaration that can follow at once.
    stab = DECLARATION * (world.settings.declarations and outlook.slots_left > 1)
    change = dict.fromkeys(allies, -fine - stab - income(world, outlook.state) * turns)
    change[outlook.state] = -fine + stab * len(allies) - income(world, *allies) * turns
    yield Motion(outlook.stakes.worth("political", change) - _friendship(outlook), LeaveAlliance())
