"""The secrets now open. They come from the journal, which holds no message and no note."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from campaign_site.cantons.liveries import Livery
from campaign_site.chronicle.commanders import Given
from campaign_site.chronicle.exploits import principals
from campaign_site.chronicle.history import History
from campaign_site.chronicle.intrigues import phantoms, sorcery
from campaign_site.gazette.stories import Claim, claim
from rules.field.battles import BattleFought
from rules.field.ground import LegionLost
from rules.field.regrouping import Merged
from rules.field.supply import Starved
from rules.politics.alliances import LeaveAlliance
from rules.politics.diplomacy import ProposalRefused
from rules.politics.proposals import Accept
from rules.politics.victory import alone_ahead
from rules.politics.war import DeclareWar
from rules.turn import Closing
from rules.world.pieces import Banner
from rules.world.position import Position

OF_A_KIND = 3
HONOURED = 6


class Honour(NamedTuple):
    legion: Banner
    livery: Livery | None
    battles: int
    killed: int
    fate: Claim


def disclosures(history: History, given: list[Given]) -> list[Claim]:
    curses = sorcery(account for _, account in given)
    kinds = (
        curses,
        phantoms(history),
        _foiled(given),
        _vetoes(history),
        _blind_spot(history),
        _hunger(history),
    )
    return [each for kind in (*kinds, _miscarriages(given)) for each in islice(kind, OF_A_KIND)]


def _foiled(given: list[Given]) -> Iterator[Claim]:
    """Treachery that was ordered and failed, so that nobody heard of it."""
    for turn, account in given:
        order, state = account.order, account.command.state
        cause = account.failure.cause if account.failure else ""
        if isinstance(order, DeclareWar) and cause in ("is_ally", "truce"):
            yield claim("foiled_war", turn=turn, state=state, other=order.target)
        elif isinstance(order, LeaveAlliance) and cause == "cannot_pay":
            yield claim("foiled_walkout", turn=turn, state=state)


def _miscarriages(given: list[Given]) -> Iterator[Claim]:
    astray = Counter(a.command.state for _, a in given if a.failure or a.halted)
    if state := alone_ahead(astray):
        yield claim("astray", state=state, most=astray[state], total=astray.total(), of=len(given))


def _vetoes(history: History) -> Iterator[Claim]:
    """Proposals that some had accepted. Everyone knew only that they were refused."""
    told = set()
    for turn, refused in history.of(ProposalRefused):
        offer, closing = refused.proposal, history.passages[turn].said[-1]
        replies = closing.replies if isinstance(closing, Closing) else {}
        yes = Accept(offer.kind, offer.sender)
        willing = tuple(state for state in offer.asked if yes in replies.get(state, ()))
        unwilling = tuple(state for state in offer.asked if state not in willing)
        if willing and unwilling and (offer.kind, unwilling) not in told:
            told.add((offer.kind, unwilling))
            facts = {"state": offer.sender, "states": willing, "others": unwilling}
            yield claim("veto", turn=turn, kind=offer.kind, **facts)


def men_of(position: Position, state: str) -> int:
    return sum(legion.men for legion in position.legions.values() if legion.state == state)


def _blind_spot(history: History) -> Iterator[Claim]:
    """The most men that an enemy had out of a state's sight, in the turn before they fought."""
    spots = []
    for turn, battle in history.of(BattleFought):
        if battle.attackers and battle.defenders:
            other, state, eve = battle.attackers[0], battle.defenders[0], history.passages[turn - 1]
            men, seen = men_of(eve.world, other), men_of(eve.views[state], other)
            facts = {"state": state, "other": other, "canton": battle.canton, "turn": turn}
            spots.append((men - seen, claim("blind_spot", men=men, seen=seen, **facts)))
    unseen, spot = max(spots, key=lambda each: each[0], default=(0, None))
    if spot and unseen > 0:
        yield spot


def _hunger(history: History) -> Iterator[Claim]:
    starved: Counter[Banner] = Counter()
    for _, event in history.of(Starved):
        starved[event.legion] += event.men
    for legion, men in starved.most_common(1):
        facts = {"legion": legion.name, "state": legion.state, "men": men}
        yield claim("hunger", total=starved.total(), **facts)


def roll_of_honour(history: History) -> list[Honour]:
    """The legions that killed most in the battles that they led."""
    losses = {battle.battle: battle.losses for _, battle in history.of(BattleFought)}
    battles: Counter[Banner] = Counter()
    killed: Counter[Banner] = Counter()
    for passage in history.passages:
        for battle, *legions in filter(None, map(principals, passage.events)):
            for legion, enemy_lost in zip(legions, reversed(losses[battle]), strict=True):
                if legion:
                    battles[legion] += 1
                    killed[legion] += enemy_lost
    liveries = history.sitting.liveries
    return [
        Honour(x, liveries.get(x.state or ""), battles[x], men, _fate(history, x))
        for x, men in killed.most_common(HONOURED)
    ]


def _fate(history: History, legion: Banner) -> Claim:
    if survivor := history.end.legions.get(legion.id):
        return claim("survived", canton=survivor.canton, men=survivor.men)
    for turn, lost in history.of(LegionLost):
        if lost.legion.id == legion.id:
            return claim("fell", turn=turn, canton=lost.canton, cause=lost.cause)
    for turn, merged in history.of(Merged):
        if merged.legion.id == legion.id:
            return claim("joined", turn=turn, into=merged.into.name)
    return claim("left_the_map")
