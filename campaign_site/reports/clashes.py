"""A clash with every roll and modifier. In each pair the attacker comes first."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campaign_site.reports.wording import Teller
from rules.contests.clash import ARMS, ROLES, SIDES, Arm, Blow, Clash, Trigger
from rules.contests.effects import Deed
from rules.field.battles import ClashFought

# The deeds that take away.
LESSENING: tuple[Deed, ...] = ("lower", "shorten", "resist", "wane")


class Host(NamedTuple):
    name: str
    state: str | None
    men: int
    level: int
    roll: int | None
    initiative: list[str]
    supporters: list[str]
    cards: list[str]
    left: int
    routed: bool


class Value(NamedTuple):
    own: int
    modifiers: list[str]
    total: int


class Line(NamedTuple):
    """Men lost or regained, if any, and the reasons."""

    men: int | None
    cause: str
    working: str = ""


class Step(NamedTuple):
    # Empty where the round goes on.
    heading: str
    sides: list[list[Line]]


def _change(trigger: Trigger) -> int:
    return -trigger.amount if trigger.effect.does in LESSENING else trigger.amount


def _modifier(trigger: Trigger) -> str:
    sign = "−" if _change(trigger) < 0 else "+"
    return f"{sign}\N{NO-BREAK SPACE}{trigger.amount} {trigger.effect.source}"


@dataclass
class ClashAccount:
    teller: Teller
    fought: ClashFought

    @property
    def clash(self) -> Clash:
        return self.fought.clash

    def _triggers(self, *deeds: Deed) -> list[Trigger]:
        return [each for each in self.clash.triggers if each.effect.does in deeds]

    @property
    def hosts(self) -> list[Host]:
        return [self._host(side) for side in SIDES]

    def _host(self, side: int) -> Host:
        fought, clash = self.fought, self.clash
        banner, fighter = (fought.attacker, fought.defender)[side], clash.fighters[side]
        left = fighter.men - clash.losses[side]
        return Host(
            banner.name if banner else "The garrison",
            banner.state if banner else None,
            fighter.men,
            fighter.level,
            clash.advantage.rolls[side] if clash.advantage else None,
            [_modifier(t) for t in self._triggers("initiative") if t.by == ROLES[side]],
            [supporter.name for supporter in fought.supporters[side]],
            [self.teller.name("entry", card.entry) for card in fought.cards[side]],
            left,
            routed=left > 0 and clash.winner == ROLES[1 - side],
        )

    @property
    def arms(self) -> list[tuple[str, list[Value]]]:
        return [(self.teller.words[a], [self._value(side, a) for side in SIDES]) for a in ARMS]

    def _value(self, side: int, arm: Arm) -> Value:
        place, role = ARMS.index(arm), ROLES[side]
        fighter, luck = self.clash.fighters[side], self.clash.advantage
        lucky = luck and (luck.to, luck.arm) == (role, arm)
        modifiers = [f"+ {luck.bonus} advantage"] if luck and lucky else []
        modifiers += [
            _modifier(each)
            for each in self._triggers("raise", "lower")
            if each.effect.arm == arm and (each.by == role) == (each.effect.does == "raise")
        ]
        modifiers += [f"+ {lent} support"] if (lent := fighter.support[place]) else []
        return Value(fighter.values[place], modifiers, self.clash.values[side][place])

    @property
    def wishes(self) -> list[list[str]]:
        """How each side would reorder the comparisons, and its dice if the two disagreed."""
        if not (firsts := self._triggers("first")):
            return []
        return [
            [f"{self._arm(t)} first: {t.effect.source}" for t in firsts if t.by == role]
            + [f"Die {dice[side]} + level {fighter.level}" for dice in self.clash.precedence]
            for side, role, fighter in zip(SIDES, ROLES, self.clash.fighters, strict=True)
        ]

    def _arm(self, trigger: Trigger) -> str:
        return self.teller.words[trigger.effect.arm or ""]

    @property
    def order(self) -> list[str]:
        return [self.teller.words[arm] for arm in self.clash.order]

    @property
    def length(self) -> str:
        """How effects changed the number of rounds, if they did."""
        if not (changes := self._triggers("lengthen", "shorten")):
            return ""
        net = sum(map(_change, changes))
        modifiers = " ".join(map(_modifier, changes))
        # A clash cut to its one round may have been cut further: the roll cannot be worked out.
        if self.clash.rounds == 1:
            return f"the fewest there can be, after {modifiers}"
        return f"{self.clash.rounds - net} {modifiers}"

    @property
    def steps(self) -> Iterator[Step]:
        """A row for each round; or, where effects acted in the fighting, for each blow."""
        eventful = any(each.round for each in self.clash.triggers) or self.clash.order != ARMS
        for number in range(1, self.clash.rounds + 1):
            blows = [(n, blow) for n, blow in enumerate(self.clash.blows) if blow.round == number]
            if eventful:
                rows = [self._blow(*each) for each in blows] + [self._respite(number)]
            else:
                rows = [[[self._loss(b) for _, b in blows if b.by != role] for role in ROLES]]
            for place, row in enumerate(filter(any, rows)):
                yield Step("" if place else f"Round {number}", row)

    def _loss(self, blow: Blow, working: str = "") -> Line:
        return Line(-blow.killed, self.teller.words[blow.arm].lower(), working)

    def _blow(self, place: int, blow: Blow) -> list[list[Line]]:
        acted = [t for t in self._triggers("amplify", "resist", "reflect") if t.after == place]
        if blow.reflected:
            working = "returned by " + ", ".join(f"{t.effect.source} ({t.amount})" for t in acted)
        else:
            low, high = sorted(self._standing(side, blow.arm, blow.round) for side in SIDES)
            working = " ".join([f"{high} against {low}", *map(_modifier, acted)])
        return [[self._loss(blow, working)] if blow.by != role else [] for role in ROLES]

    def _standing(self, side: int, arm: Arm, number: int) -> int:
        """A value as it stood in a round."""
        return self.clash.values[side][ARMS.index(arm)] + sum(
            _change(t)
            for t in self._triggers("grow", "wane")
            if (t.by, t.effect.arm) == (ROLES[side], arm) and t.round < number
        )

    def _respite(self, number: int) -> list[list[Line]]:
        acted = [t for t in self._triggers("regenerate", "grow", "wane") if t.round == number]
        return [[self._recovery(t) for t in acted if t.by == role] for role in ROLES]

    def _recovery(self, trigger: Trigger) -> Line:
        if trigger.effect.does == "regenerate":
            return Line(trigger.amount, "rise again", trigger.effect.source)
        return Line(None, "", f"{self._arm(trigger)} {_modifier(trigger)}")
