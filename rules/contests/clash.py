"""The clash: a battle resolved on the spot."""

from itertools import count
from typing import Literal

from msgspec import Struct

from rules.contests.effects import ARMS as ARMS
from rules.contests.effects import Arm as Arm
from rules.contests.effects import Deed, Effect
from rules.dice import Dice

Role = Literal["attacker", "defender"]
Winner = Literal["attacker", "defender", "draw"]
Values = tuple[int, int, int]

ROLES: tuple[Role, ...] = ("attacker", "defender")
SIDES = (0, 1)
MEN_PER_DAMAGE = 1_000
ROUNDS_WITHOUT_LUCK = 3
# The least and the most.
ROUNDS = 2, 4
ADVANTAGE = 1, 3


class Fighter(Struct, frozen=True, omit_defaults=True):
    men: int
    level: int
    values: Values
    # What its supporters lend: half their total in each value.
    support: Values = (0, 0, 0)
    effects: tuple[Effect, ...] = ()


class Advantage(Struct, frozen=True):
    rolls: tuple[int, int]
    to: Role | None = None
    arm: Arm | None = None
    bonus: int = 0


class Blow(Struct, frozen=True, array_like=True, omit_defaults=True):
    round: int
    arm: Arm
    by: Role
    killed: int
    reflected: bool = False


class Trigger(Struct, frozen=True, array_like=True):
    """An effect acting. Round 0 is before the fighting."""

    round: int
    # How many blows had been struck by then.
    after: int
    by: Role
    effect: Effect
    # What it came to: men for `regenerate`, otherwise points, damage or rounds.
    amount: int


class Clash(Struct, frozen=True, omit_defaults=True):
    """A clash as it was fought. In each pair the attacker comes first."""

    fighters: tuple[Fighter, Fighter]
    advantage: Advantage | None
    # As they stood in the first round.
    values: tuple[Values, Values]
    rounds: int
    blows: tuple[Blow, ...]
    losses: tuple[int, int]
    winner: Winner
    triggers: tuple[Trigger, ...] = ()
    order: tuple[Arm, ...] = ARMS
    # The dice, ties and all, that settled whose order of comparisons was used.
    precedence: tuple[tuple[int, int], ...] = ()


def fight(
    attacker: Fighter, defender: Fighter, dice: Dice, label: str, *, luck: bool, rout: int | None
) -> Clash:
    field = _Field((attacker, defender), rout)
    advantage = field.advantage(dice, label) if luck else None
    values = field.array()
    order = field.order(dice, label)
    rounds = dice.between(f"rounds/{label}", *ROUNDS) if luck else ROUNDS_WITHOUT_LUCK
    rounds += sum(field.act(side, "lengthen") - field.act(side, "shorten") for side in SIDES)
    rounds = max(1, rounds)
    winner = field.fight(rounds, order)
    return Clash(
        field.fighters,
        advantage,
        values,
        rounds,
        tuple(field.blows),
        (field.losses[0], field.losses[1]),
        winner,
        tuple(field.triggers),
        order,
        tuple(field.precedence),
    )


class _Field:
    """A clash under way. Side 0 is the attacker."""

    def __init__(self, fighters: tuple[Fighter, Fighter], rout: int | None) -> None:
        self.fighters = fighters
        self.values = [dict(zip(ARMS, fighter.values, strict=True)) for fighter in fighters]
        self.bearable = [fighter.men * (rout or 100) // 100 for fighter in fighters]
        self.losses = [0, 0]
        self.round = 0
        self.blows: list[Blow] = []
        self.triggers: list[Trigger] = []
        self.precedence: list[tuple[int, int]] = []

    def act(
        self, side: int, deed: Deed, arm: Arm | None = None, most: int | None = None, unit: int = 1
    ) -> int:
        """What a side's effects of one kind come to, up to `most`. Each that acts is noted."""
        total = 0
        for effect in self.fighters[side].effects:
            if effect.does == deed and effect.arm == arm:
                amount = effect.amount * unit
                if amount := amount if most is None else min(amount, most - total):
                    total += amount
                    moment = self.round, len(self.blows)
                    self.triggers.append(Trigger(*moment, ROLES[side], effect, amount))
        return total

    def advantage(self, dice: Dice, label: str) -> Advantage:
        rolls = dice.d6(f"advantage/{label}/attacker"), dice.d6(f"advantage/{label}/defender")
        totals = [rolls[s] + self.fighters[s].level + self.act(s, "initiative") for s in SIDES]
        if totals[0] == totals[1]:
            return Advantage(rolls)
        higher = totals.index(max(totals))
        arms = [arm for arm, value in self.values[higher].items() if value]
        if not arms:
            return Advantage(rolls, ROLES[higher])
        arm = dice.pick(f"advantage/{label}/arm", arms)
        bonus = dice.between(f"advantage/{label}/bonus", *ADVANTAGE)
        self.values[higher][arm] += bonus
        return Advantage(rolls, ROLES[higher], arm, bonus)

    def array(self) -> tuple[Values, Values]:
        for side, values in enumerate(self.values):
            for arm, lent in zip(ARMS, self.fighters[side].support, strict=True):
                values[arm] += self.act(side, "raise", arm)
                values[arm] += lent - self.act(1 - side, "lower", arm, most=values[arm])
        ours, theirs = ((v["ranged"], v["melee"], v["infernal"]) for v in self.values)
        return ours, theirs

    def order(self, dice: Dice, label: str) -> tuple[Arm, ...]:
        wishes = [self._wish(side) for side in SIDES]
        if not all(wishes) or wishes[0] == wishes[1]:
            return wishes[0] or wishes[1] or ARMS
        for attempt in count():
            ours, theirs = (dice.d6(f"precedence/{label}/{attempt}/{role}") for role in ROLES)
            self.precedence.append((ours, theirs))
            if lead := ours + self.fighters[0].level - theirs - self.fighters[1].level:
                break
        return wishes[lead < 0]

    def _wish(self, side: int) -> tuple[Arm, ...]:
        """The order that a side's effects ask for, if any. Its last effect counts most."""
        firsts = [effect for effect in self.fighters[side].effects if effect.does == "first"]
        if not firsts:
            return ()
        self.triggers += [Trigger(0, 0, ROLES[side], effect, 0) for effect in firsts]
        return tuple(dict.fromkeys([*(e.arm for e in reversed(firsts) if e.arm), *ARMS]))

    def fight(self, rounds: int, order: tuple[Arm, ...]) -> Winner:
        for number in range(1, rounds + 1):
            self.round = number
            for arm in order:
                if winner := self._compare(arm):
                    return winner
            for side in SIDES:
                if self.fighters[side].effects:
                    self._breathe(side, last=number == rounds)
        return "draw"

    def _compare(self, arm: Arm) -> Role | None:
        lead = self.values[0][arm] - self.values[1][arm]
        if lead == 0:
            return None
        striker, struck = (0, 1) if lead > 0 else (1, 0)
        damage = abs(lead) + self.act(striker, "amplify", arm)
        damage -= self.act(struck, "resist", arm, most=damage)
        if self._strike(striker, arm, damage):
            return ROLES[striker]
        returned = self.act(struck, "reflect", arm, most=damage)
        if returned and self._strike(struck, arm, returned, reflected=True):
            return ROLES[struck]
        return None

    def _strike(self, striker: int, arm: Arm, damage: int, *, reflected: bool = False) -> bool:
        """Whether the blow ends the battle."""
        struck = 1 - striker
        killed = min(damage * MEN_PER_DAMAGE, self.bearable[struck] - self.losses[struck])
        self.losses[struck] += killed
        self.blows.append(Blow(self.round, arm, ROLES[striker], killed, reflected))
        return self.losses[struck] == self.bearable[struck]

    def _breathe(self, side: int, *, last: bool) -> None:
        lost, values = self.losses[side], self.values[side]
        self.losses[side] -= self.act(side, "regenerate", most=lost, unit=MEN_PER_DAMAGE)
        for arm in () if last else ARMS:
            values[arm] += self.act(side, "grow", arm)
            values[arm] -= self.act(side, "wane", arm, most=values[arm])
