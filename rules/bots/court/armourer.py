"""Attachments, combat cards and the training of praetors."""

from collections.abc import Iterator
from heapq import nlargest

from msgspec.structs import replace

from rules.bots.agenda import Motion
from rules.bots.appraisal import assault, strength, weigh
from rules.bots.court.counsel import Counsel
from rules.bots.court.herald import duel_stakes
from rules.bots.court.tariff import points
from rules.court.attachments import Attach, MakeCard, Recall
from rules.court.duels import PAID_IN, TrainPraetor, mightiest
from rules.court.items import UNMANNED, Holder, capacity, held
from rules.world.ids import CantonId, EntryId
from rules.world.pieces import Item, Legion

# The chance that a battle in prospect is fought as foreseen.
FORESEEN = 0.5
# The chance that an enemy who could destroy a legion does.
STRIKES = 0.75
# How many combat cards are tried for each legion.
TRIED = 3
# What a lesson adds to the chance of winning a duel.
LESSON = 0.2


def item_worth(counsel: Counsel, item: Item) -> float:
    """Once it is attached. A garrison seldom fights, so a relic counts for its boons."""
    if item.kind == "relic":
        return counsel.tariff.our_boons(counsel.catalogue.relics[item.entry].boons, counsel.slots)
    return counsel.tariff.point * points(counsel.world.codex.effects_of(item.entry))


def uses(counsel: Counsel, item: Item) -> Iterator[Holder]:
    """The holders with room for it, best first: the strongest legion, or the safest stronghold."""
    world, state = counsel.world, counsel.state
    if item.kind == "relic":
        seats = sorted(
            world.strongholds_of(state), key=lambda c: -world.garrisons.get(c, UNMANNED).men
        )
        places = [Holder(canton=seat) for seat in seats]
    else:
        places = [Holder(x.id) for x in sorted(counsel.legions, key=strength, reverse=True)]
    for place in places:
        kinds = [each.kind for each in held(world, state, place)]
        second_praetor = item.kind == "praetor" and "praetor" in kinds
        if len(kinds) < capacity(world, place) and not second_praetor:
            yield place


def attachments(counsel: Counsel) -> Iterator[Motion]:
    # What was recalled this turn was recalled for a reason.
    recalled = {order.item for order in counsel.outlook.chosen if isinstance(order, Recall)}
    for item in counsel.household.vault:
        if item.kind != "event" and item.entry not in recalled:
            for place in uses(counsel, item):
                if not (place.legion and _is_doomed(counsel, counsel.world.legions[place.legion])):
                    yield Motion(item_worth(counsel, item), Attach(item.entry, *place))
                    break


def _is_doomed(counsel: Counsel, legion: Legion) -> bool:
    """Whether an enemy in reach would destroy it, or it will leave unpaid."""
    if legion.bargain:
        terms = counsel.catalogue.legions[legion.bargain]
        if not counsel.affords(terms.upkeep) or 0 < terms.shame > _glory(counsel):
            return True
    foes = counsel.foes_at(legion.canton)
    return any(weigh(counsel.outlook, foe, [], legion, []).wins > 0.5 for foe in foes)


def _glory(counsel: Counsel) -> int:
    return counsel.world.states[counsel.state].glory


def rescues(counsel: Counsel) -> Iterator[Motion]:
    """Attachments are lost with their legion."""
    for legion in counsel.legions:
        items = [item for item in legion.attachments if item.kind != "card"]
        if items and _is_doomed(counsel, legion):
            for item in items:
                champion = duel_stakes(counsel) / 2 if item.kind == "praetor" else 0
                yield Motion(STRIKES * (item_worth(counsel, item) + champion), Recall(item.entry))


def _next_battle(counsel: Counsel, legion: Legion) -> CantonId | None:
    world, outlook = counsel.world, counsel.outlook
    for goal, distance in outlook.bearings[legion.canton].items():
        manned = world.at(goal) or world.garrisons.get(goal)
        if distance <= legion.move + 2 and manned and outlook.hostile(outlook.holder(goal)):
            return goal
    return None


def _best_card(counsel: Counsel, legion: Legion) -> tuple[float, EntryId] | None:
    """The likeliest few are tried in the head, in the battle that the legion is nearest to."""
    if not (goal := _next_battle(counsel, legion)):
        return None
    world, outlook, state = counsel.world, counsel.outlook, counsel.state
    wrath, grade = counsel.household.level("wrath"), max(0, world.boon(state, "card_strength"))
    table = counsel.catalogue.cards
    known = [key for key, x in table.items() if x.wrath <= wrath and counsel.affords(x.price)]
    bare = max(0, assault(outlook, legion, goal).worth)

    def promise(key: EntryId) -> float:
        return points(world.codex.effects_of(key, grade)) - table[key].price.total / 2

    def gain(key: EntryId) -> float:
        borne = (*legion.attachments, Item("card", key, state, grade))
        return assault(outlook, replace(legion, attachments=borne), goal).worth - bare

    return max(((gain(key), key) for key in nlargest(TRIED, known, key=promise)), default=None)


def cards(counsel: Counsel) -> Iterator[Motion]:
    for legion in counsel.legions:
        if legion.cards or len(legion.attachments) >= capacity(counsel.world, Holder(legion.id)):
            continue
        if legion.id not in counsel.cards:
            counsel.cards[legion.id] = _best_card(counsel, legion)
        # After its march a card would wait for another battle than the one foreseen.
        if (best := counsel.cards[legion.id]) and legion.id not in counsel.outlook.play.marched:
            yield counsel.motion(FORESEEN * best[0], MakeCard(best[1], legion.id))


def lessons(counsel: Counsel) -> Iterator[Motion]:
    if (stakes := duel_stakes(counsel)) and (praetor := mightiest(counsel.world, counsel.state)):
        for lesson in PAID_IN:
            yield counsel.motion(LESSON * stakes, TrainPraetor(praetor, lesson))
