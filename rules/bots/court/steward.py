"""Getting and spending: tribute, powers and the bazaar."""

from collections.abc import Iterator

from rules.bots.agenda import Motion
from rules.bots.appraisal import SERVICE, strength
from rules.bots.court.armourer import item_worth, uses
from rules.bots.court.counsel import Counsel
from rules.bots.court.herald import duel_stakes
from rules.bots.court.tariff import SLOT, points
from rules.court.attachments import MOVABLE
from rules.court.bazaar import Bid, least_bid
from rules.court.items import praetors
from rules.court.powers import RaisePower
from rules.court.tribute import DemandTribute
from rules.world.catalogue.entries import Hireling
from rules.world.catalogue.purse import Purse
from rules.world.ids import EntryId
from rules.world.pieces import Item, Troops

# With a treasury this large, more is worth half as much as it is to an empty one.
PLENTY = 12
# What a resource is worth to an empty treasury, beside its usual worth.
NEED = 1.8
# The chance that a bid wins.
WINS = 0.8
# A lot worth this many times its price is bid up by one more resource.
BARGAIN = 3


def income_worth(counsel: Counsel, resources: float) -> float:
    """Of resources to spend next turn, with what the treasury holds and is already promised."""
    household, tariff = counsel.household, counsel.tariff
    if tariff.turns == 1:
        return 0
    held = household.treasury.total + sum(3 * offer.keep for offer in household.offers)
    usual = tariff.resource * NEED / (1 + (held / PLENTY) ** 2)
    return resources * usual + min(resources, counsel.longing(household.treasury)) / 2


def tribute(counsel: Counsel) -> Iterator[Motion]:
    world, customs = counsel.world, counsel.catalogue.customs
    kept = customs.kept + world.boon(counsel.state, "kept") - len(counsel.household.offers)
    card = (customs.least_tribute + customs.most_tribute + 1) / 2
    yield Motion(income_worth(counsel, max(1, kept) * card), DemandTribute())


def powers(counsel: Counsel) -> Iterator[Motion]:
    for place, (worth, power, price) in enumerate(counsel.ambitions):
        if counsel.affords(price):
            cost = counsel.cost(price) if place else counsel.tariff.resource * price.total
            yield Motion(worth - cost, RaisePower(power))


def bids(counsel: Counsel) -> Iterator[Motion]:
    assert counsel.world.court
    household = counsel.household
    for lot in counsel.world.court.bazaar:
        price = least_bid(counsel.world, lot.entry)
        if counsel.affords(price) and lot.entry not in household.bids:
            # A second purchase in a turn may find the need already met.
            worth = lot_worth(counsel, lot.entry) / (1 + len(household.bids))
            if worth > BARGAIN * price.total:
                price += (household.treasury - price).skim(1)
            yield Motion(WINS * (worth - counsel.cost(price)), Bid(lot.entry, *price.amounts))


def lot_worth(counsel: Counsel, key: EntryId) -> float:
    entry = counsel.world.codex.entries[key]
    if isinstance(entry, Hireling):
        return _legion_worth(counsel, entry)
    item = Item(MOVABLE[type(entry)], key, counsel.state)
    idle = sum(each.kind == item.kind for each in counsel.household.vault)
    worth = 0.0
    if any(uses(counsel, item)):
        worth = (item_worth(counsel, item) - SLOT / 2) / (1 + 2 * idle)
    if item.kind == "praetor" and not praetors(counsel.world, counsel.state):
        worth += 1.5 * counsel.tariff.point + duel_stakes(counsel) / 2
    return worth


def _legion_worth(counsel: Counsel, entry: Hireling) -> float:
    tariff, plan = counsel.tariff, entry.troops
    troops = Troops(men=plan.men, full=plan.men, melee=plan.ranged + plan.melee + plan.infernal)
    knacks = points(e for key in entry.abilities for e in counsel.world.codex.effects_of(key))
    turns = max(0, min(SERVICE, tariff.turns - 2))
    # Legions beyond those that the slots can move mostly stand idle.
    idle = max(0, len(counsel.legions) + 1 - counsel.slots)
    a_turn = counsel.outlook.skill.thrift * (strength(troops) + knacks / 2) / (1 + idle)
    dues = entry.upkeep.total * tariff.resource + entry.shame * tariff.glory
    return turns * (a_turn - dues)


def wish(counsel: Counsel) -> Purse:
    """The price of the lot that we would most like."""
    assert counsel.world.court
    prices = {lot.entry: least_bid(counsel.world, lot.entry) for lot in counsel.world.court.bazaar}
    best = max(prices, key=lambda key: lot_worth(counsel, key) - prices[key].total, default=None)
    return prices[best] if best else Purse()
