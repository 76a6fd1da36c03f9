"""Each seat's decisive orders, and what came of them."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from campaign_site.cantons.liveries import Livery
from campaign_site.chronicle.exploits import exploit
from campaign_site.chronicle.hindsight import alliance_term, tenure, turns_held, war_dead
from campaign_site.chronicle.history import History
from campaign_site.chronicle.intrigues import nature
from campaign_site.gazette.stories import Claim, claim
from campaign_site.gazette.voices import Voice
from campaign_site.reports.accounts import Account, sort_out
from campaign_site.reports.templatetags.wording import signed
from campaign_site.states.models import Seat
from rules.field.battles import BattleFought
from rules.field.engagements import EngagementOpened
from rules.field.ground import CantonTaken, LegionLost, Withdrew
from rules.field.marching import Marched
from rules.politics.alliances import AllianceJoined
from rules.politics.diplomacy import Proposed
from rules.politics.ledger import Scored
from rules.politics.peace import PeaceSigned
from rules.politics.war import WarDeclared
from rules.world.pieces import BOARDS
from rules.world.play import Event

BEST = 2
# In points, what a treaty is taken to have been worth, and the least loss that is a blunder.
TREATY = 25
BLUNDER = -4


class Given(NamedTuple):
    turn: int
    account: Account


class Verdict(NamedTuple):
    turn: int
    order: str
    outcome: str
    points: str
    costly: bool


class Portrait(NamedTuple):
    livery: Livery
    seat: Seat
    summary: str
    orders: list[Verdict]


def orders_given(history: History) -> list[Given]:
    """Every order, with any battle or treaty that it brought about in a later step."""
    given = [
        Given(passage.turn, account)
        for passage in history.passages
        for account in sort_out(passage.events, history.teller)[0]
    ]
    for turn, account in given:
        for event in list(account.events):
            if isinstance(event, EngagementOpened):
                account.events += _settling(history, turn, event)
            elif isinstance(event, Proposed) and turn < history.turns:
                account.events += _signing(history.passages[turn + 1].events, event)
    return given


def _settling(history: History, turn: int, opened: EngagementOpened) -> Iterator[Event]:
    place = opened.canton
    for passage in history.passages[turn:]:
        events = iter(passage.events)
        fought = (e for e in events if isinstance(e, BattleFought) and e.battle == opened.battle)
        if not (battle := next(fought, None)):
            continue
        yield battle
        for event in events:
            if isinstance(event, Scored) and event.cantons == (place,) and event.cause != "income":
                yield event
            elif isinstance(event, BattleFought) and not event.battle.startswith(battle.battle):
                return
            elif getattr(event, "canton", None) == place or isinstance(event, Withdrew):
                yield event
            else:
                return
        return


def _signing(events: list[Event], proposed: Proposed) -> Iterator[Event]:
    offer = proposed.proposal
    parties = {*offer.senders, *offer.targets}
    for event in events:
        allied = isinstance(event, AllianceJoined) and {event.state, *event.members} == parties
        if event == PeaceSigned(offer) or (allied and offer.kind == "alliance"):
            yield event


def _points(account: Account) -> Counter[str]:
    points: Counter[str] = Counter()
    for event in account.events:
        if isinstance(event, Scored) and event.state == account.command.state:
            points[event.board] += event.points
    return points


def _captures(account: Account) -> list[CantonTaken]:
    return [e for e in account.events if isinstance(e, CantonTaken) and e.stronghold]


def _worth(history: History, given: Given) -> int:
    """The points that it moved, and what its captures went on to pay."""
    turn, account = given
    income = sum(
        history.end.board[each.canton].value * turns_held(history, each.canton, each.state, turn)
        for each in _captures(account)
        if each.former
    )
    treaties = sum(isinstance(event, PeaceSigned | AllianceJoined) for event in account.events)
    return _points(account).total() + income + TREATY * treaties


def _outcome(voice: Voice, account: Account) -> str:
    for event in account.events:
        if isinstance(event, BattleFought):
            return voice.paragraph(list(exploit(account.events, event)))
    return " ".join(voice.teller.sentences(filter(_is_worth_telling, account.events)))


def _is_worth_telling(event: Event) -> bool:
    return event.stronghold if isinstance(event, CantonTaken) else not isinstance(event, Marched)


def _is_unanswered(events: list[Event]) -> bool:
    kinds = set(map(type, events))
    return Proposed in kinds and kinds.isdisjoint((PeaceSigned, AllianceJoined))


def _sequels(history: History, given: Given) -> Iterator[Claim]:
    turn, account = given
    for taken in _captures(account)[-1:]:
        yield from tenure(history, taken.canton, taken.state, turn)
    if _is_unanswered(account.events):
        yield claim("came_to_nothing")
    for event in account.events:
        if isinstance(event, WarDeclared):
            yield war_dead(history, turn, event.state, event.on)
        elif isinstance(event, AllianceJoined):
            yield alliance_term(history, turn + 1, event.state, event.members)


def _verdict(history: History, voice: Voice, given: Given, *, costly: bool) -> Verdict:
    turn, account = given
    outcome = " ".join((_outcome(voice, account), *map(voice.say, _sequels(history, given))))
    points = _points(account)
    moved = ", ".join(f"{signed(points[b])} {b.title()}" for b in BOARDS if points[b])
    return Verdict(turn, account.label, outcome, moved, costly)


def _record(seat: Seat, orders: list[Given]) -> Claim:
    events = [event for _, account in orders for event in account.events]
    battles = [event for event in events if isinstance(event, BattleFought)]
    state = seat.state.key
    return claim(
        "generalship" if battles else "no_generalship",
        orders=len(orders),
        attacks=len(battles),
        won=sum(battle.winner == "attacker" for battle in battles),
        taken=sum(len(_captures(account)) for _, account in orders),
        destroyed=sum(isinstance(e, LegionLost) and e.legion.state != state for e in events),
    )


def portraits(history: History, voice: Voice, given: list[Given]) -> Iterator[Portrait]:
    """The winner first."""
    ranks = history.ranks
    for seat in sorted(history.sitting.seats, key=lambda s: ranks.get(s.state.key, len(ranks) + 1)):
        orders = [each for each in given if each.account.command == seat.command]
        rated = sorted(((_worth(history, each), each) for each in orders), key=lambda x: -x[0])
        chosen = [(each, False) for worth, each in rated[:BEST] if worth > 0]
        chosen += [(each, True) for worth, each in rated[-1:] if worth <= BLUNDER]
        chosen.sort(key=lambda pair: pair[0].turn)
        yield Portrait(
            history.sitting.liveries[seat.state.key],
            seat,
            voice.paragraph([_record(seat, orders), *nature(history, seat.state.key)]),
            [_verdict(history, voice, each, costly=costly) for each, costly in chosen],
        )
