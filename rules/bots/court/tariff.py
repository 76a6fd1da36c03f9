"""What the court's goods are worth to one state this turn."""

from collections.abc import Iterable
from functools import cached_property

from rules.bots.stakes import Stakes, turns_left
from rules.contests.effects import Deed, Effect
from rules.world.catalogue.boons import Boon, Boons
from rules.world.ids import StateId
from rules.world.pieces import BOARDS
from rules.world.position import MOST_SLOTS, View

# What an ordinary order achieves.
SLOT = 6.0
# A resource is worth this much, until there are too few turns left to spend it.
RESOURCE, TURNS_TO_SPEND = 1.0, 5
# What a point of battle value is worth for each turn it serves, and for how many at most.
POINT, SERVICE = 0.7, 10
# What hurting a state is worth for being at war with it, as a share of its loss.
ENMITY = 0.4

# Each effect in points of battle value.
POINTS: dict[Deed, float] = {
    "initiative": 0.3,
    "raise": 1,
    "lower": 0.8,
    "first": 1,
    "lengthen": 0.8,
    "shorten": 0.2,
    "amplify": 0.7,
    "resist": 0.6,
    "reflect": 0.5,
    "regenerate": 1.3,
    "grow": 1.1,
    "wane": -0.8,
    "glory": 0.7,
    "stride": 1,
}
# What each boon is worth a turn, but for those that move a board.
A_TURN: dict[Boon, float] = {
    "slots": SLOT,
    "hand": 0.1,
    "offered": 0.3,
    "kept": 1.2,
    "richness": 0.6,
    "stipend": RESOURCE,
    "card_strength": 0.25,
    "vigour": 0.04,
    "potency": 0.3,
    "resistance": 0.15,
    "havoc": 0.2,
    "decoys": 0.02,
    "decoy_turns": 0.01,
}
# How many times a turn a boon brings its Glory.
OCCASIONS: dict[Boon, float] = {"renown": 1, "battle_glory": 0.25, "scorn": 0.1}


def points(effects: Iterable[Effect]) -> float:
    return sum(POINTS[effect.does] * effect.amount for effect in effects)


class Tariff:
    def __init__(self, view: View, state: StateId, stakes: Stakes) -> None:
        self._view, self._state, self._stakes = view, state, stakes
        self.turns = turns_left(view)
        self.resource = RESOURCE * min(1, self.turns / TURNS_TO_SPEND)
        self.point = POINT * min(SERVICE, self.turns - 1)
        self.glory = stakes.worth("glory", {state: 1})
        self._a_turn = A_TURN | {boon: self.glory * n for boon, n in OCCASIONS.items()}
        self._a_turn["income"] = stakes.worth("political", {state: 1})

    def boons(self, boons: Boons, turns: int | None = None) -> float:
        """Held from next turn, for so many or to the end."""
        turns = min(self.turns - 1, turns or self.turns)
        return turns * sum(self._a_turn[boon] * amount for boon, amount in boons.items())

    def our_boons(self, boons: Boons, slots: int, turns: int | None = None) -> float:
        """The same, to a state with so many slots: one past the most is no use."""
        spare = min(boons.get("slots", 0), MOST_SLOTS - slots)
        return self.boons(boons | {"slots": spare}, turns)

    def shame(self, rival: StateId) -> float:
        """What it is worth that a rival loses a point of Glory."""
        return self._stakes.worth("glory", {rival: -1})

    @cached_property
    def menace(self) -> dict[StateId, float]:
        """For each state of another side, the share of its loss that is our gain."""
        view, worth = self._view, self._stakes.worth
        whole = sum(self._stakes.weights.values()) or 1
        return {
            other: sum(worth(board, {other: -1}) for board in BOARDS) / whole
            + ENMITY * view.treaties.hostile(self._state, other)
            for other in view.regent_order()
            if other not in view.side(self._state)
        }
