"""What all the court's concerns consult: the treasury, what it is saved for, and the frontier."""

from functools import cached_property
from typing import NamedTuple

from rules.bots.agenda import Motion
from rules.bots.appraisal import strength
from rules.bots.court.tariff import SLOT
from rules.bots.outlook import Outlook
from rules.court.orders import CourtOrder
from rules.court.powers import power_price
from rules.court.vendettas import ClaimVendetta
from rules.world.catalogue.entries import POWERS, TOP_LEVEL, PowerName
from rules.world.catalogue.purse import Purse
from rules.world.households import Household
from rules.world.ids import CantonId, EntryId, LegionId, StateId
from rules.world.pieces import Legion

# What the rituals and cards that a level opens are worth, a turn.
OPENING = 0.45
# The turns that saving for a level takes, and the most that a resource saved for one is worth.
SAVING_TURNS, DEAREST = 2, 1.5


class Ambition(NamedTuple):
    # Of the next level, with its share of those it leads to, before its price.
    worth: float
    power: PowerName
    price: Purse


class Claim(NamedTuple):
    worth: float
    terms: ClaimVendetta


def shortfall(treasury: Purse, price: Purse) -> int:
    return sum([b - a for a, b in zip(treasury.amounts, price.amounts, strict=True) if b > a])


class Counsel:
    def __init__(self, outlook: Outlook) -> None:
        self.outlook = outlook
        self.world = outlook.world
        self.state = outlook.state
        self.tariff = outlook.tariff
        self.catalogue = outlook.world.codex.catalogue
        self.slots = outlook.view.slots(outlook.command)
        # What `herald.best_claim` has worked out, by rival and the Glory there is to wager.
        self.claims: dict[tuple[StateId, int], Claim | None] = {}
        # The best card for each legion, with what it would add to its next battle.
        self.cards: dict[LegionId, tuple[float, EntryId] | None] = {}
        self._ambitions: dict[tuple[object, ...], list[Ambition]] = {}

    @property
    def household(self) -> Household:
        return self.world.household(self.state)

    @property
    def legions(self) -> list[Legion]:
        return [legion for legion in self.world.legions.values() if legion.state == self.state]

    @property
    def ambitions(self) -> list[Ambition]:
        """The powers that could be raised, the most rewarding first."""
        levels = tuple(self.household.powers.items())
        if levels not in self._ambitions:
            open_ = (self._ambition(p) for p in POWERS if self.household.level(p) < TOP_LEVEL)
            self._ambitions[levels] = sorted(open_, key=lambda each: each.price.total - each.worth)
        return self._ambitions[levels]

    def _ambition(self, power: PowerName) -> Ambition:
        level, tariff = self.household.level(power), self.tariff
        best = total = 0.0
        for step, boons in enumerate(self.catalogue.powers[power].levels[level : level + 3]):
            if (turns := tariff.turns - 1 - step * SAVING_TURNS) > 0:
                total += tariff.our_boons(boons, self.slots, turns) + OPENING * turns
                if step:
                    total -= SLOT + (level + step + 1) * self.catalogue.customs.power_price
                best = max(best, total / (step + 1))
        return Ambition(best, power, power_price(self.world, power, level + 1))

    def longing(self, treasury: Purse) -> float:
        """What it costs us that a treasury falls short of the level we most want."""
        for worth, _, price in self.ambitions[:1]:
            if (rate := min(DEAREST, (worth - SLOT) / price.total - 1)) > 0:
                return rate * shortfall(treasury, price)
        return 0

    def cost(self, price: Purse) -> float:
        treasury = self.household.treasury
        setback = self.longing(treasury - price) - self.longing(treasury)
        return self.tariff.resource * price.total + setback

    def affords(self, price: Purse) -> bool:
        return not shortfall(self.household.treasury, price)

    def motion(self, worth: float, order: CourtOrder) -> Motion:
        """For an order worth so much before its price."""
        return Motion(worth - self.cost(order.price(self.world, self.state)), order)

    @cached_property
    def armies(self) -> dict[StateId | None, float]:
        """The strength that each state has in sight."""
        armies: dict[StateId | None, float] = dict.fromkeys((None, *self.world.states), 0)
        for legion in self.world.legions.values():
            armies[legion.state] += strength(legion)
        return armies

    @cached_property
    def at_the_border(self) -> set[StateId | None]:
        """The states with a legion that could be on our ground within a turn."""
        ours = {canton for canton, owner in self.world.owners.items() if owner == self.state}
        horizon = self.world.board.horizon
        return {x.state for x in self.world.legions.values() if horizon(x.canton) & ours}

    def foes_at(self, canton: CantonId) -> list[Legion]:
        threats = self.outlook.threats.get(canton, ())
        return [legion for legion in threats if self.outlook.hostile(legion.state)]
