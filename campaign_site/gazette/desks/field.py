"""Battles and captures: one story for each place."""

from collections.abc import Iterator, Sequence
from itertools import groupby, takewhile

from campaign_site.gazette.stories import Claim, News, Story, claim
from rules.field.battles import BattleFought
from rules.field.ground import CantonTaken
from rules.world.ids import CantonId, StateId

TOLD = (BattleFought,)
RESULTS = {"attacker": "won", "defender": "repulsed", "draw": "undecided"}
# For so many turns after a walkout, a battle between the two is worth remarking on.
FRESH = 3
OFTEN = 3
RICH = 3

Deed = BattleFought | CantonTaken


def stories(news: News) -> Iterator[Story]:
    places: dict[CantonId, list[Deed]] = {}
    for event in news.events:
        if isinstance(event, BattleFought) or (isinstance(event, CantonTaken) and event.stronghold):
            places.setdefault(event.canton, []).append(event)
    fought = [event for event in news.events if isinstance(event, BattleFought)]
    for canton, deeds in places.items():
        yield Place(news, canton, deeds, fought).story()


def _dead(battle: BattleFought) -> int:
    return sum(battle.losses)


def victor(battle: BattleFought) -> StateId | None:
    """The state that led a successful attack."""
    return next(iter(battle.attackers), None) if battle.winner == "attacker" else None


def parties(battle: BattleFought) -> dict[str, object]:
    return {
        "canton": battle.canton,
        "state": next(iter(battle.attackers), None),
        "other": next(iter(battle.defenders), None),
        "states": battle.attackers,
        "others": battle.defenders,
    }


def losses(battles: Sequence[BattleFought]) -> Claim:
    lost, killed = (sum(battle.losses[side] for battle in battles) for side in (0, 1))
    key = ("bloodless", "unscathed", "wasted", "losses")[2 * bool(lost) + bool(killed)]
    return claim(key, lost=lost, killed=killed, **parties(battles[0]))


def _round_of(deed: Deed) -> object:
    """Battles in a row between the same states, with the same result, are told as one."""
    if isinstance(deed, CantonTaken):
        return deed
    return deed.attackers, deed.defenders, deed.winner


class Place:
    def __init__(
        self, news: News, canton: CantonId, deeds: list[Deed], anywhere: Sequence[BattleFought]
    ) -> None:
        self.news, self.annals, self.canton, self.deeds = news, news.annals, canton, deeds
        self.battles = [deed for deed in deeds if isinstance(deed, BattleFought)]
        self.captures = [deed for deed in deeds if isinstance(deed, CantonTaken)]
        self.value = news.after.board[canton].value
        self.opens_the_war = not self.annals.battles and deeds[0] in anywhere[:1]
        self.worst = max(anywhere, key=_dead, default=None)

    def story(self) -> Story:
        rounds = (list(deeds) for _, deeds in groupby(self.deeds, _round_of))
        told = [each for deeds in rounds for each in self._tell(deeds)]
        remarks = list(self._remarks())
        return Story("field", self._weight(), self._headline(told), told + remarks, self.canton)

    @property
    def is_bloodiest(self) -> bool:
        return any(b == self.worst and _dead(b) > self.annals.bloodiest > 0 for b in self.battles)

    @property
    def changed_hands(self) -> bool:
        return bool(self.captures) and self.captures[0].former != self.captures[-1].state

    def _weight(self) -> int:
        scale = max(1, self.annals.bloodiest, _dead(self.worst) if self.worst else 0)
        weight = min(30, 24 * sum(map(_dead, self.battles)) // scale) + 10 * self.is_bloodiest
        if not self.changed_hands:
            return weight + self.value + 8 * bool(self.captures)
        # The first fall of a rich city is news; its tenth, less so.
        falls = self.annals.changes_of_hands.get(self.canton, 0)
        prize = 6 + 7 * self.value if self.captures[0].former else 3 * self.value
        return weight + prize * 3 // (3 + min(falls, 4))

    def _tell(self, deeds: list[Deed]) -> list[Claim]:
        first = deeds[0]
        if isinstance(first, CantonTaken):
            return [self._capture(first)]
        battles = [deed for deed in deeds if isinstance(deed, BattleFought)]
        key = RESULTS[first.winner] + ("_often" if len(battles) > 1 else "")
        return [claim(key, times=len(battles), **parties(first)), losses(battles)]

    def _capture(self, taken: CantonTaken) -> Claim:
        facts = {"canton": self.canton, "state": taken.state, "value": self.value}
        earlier = list(takewhile(lambda deed: deed is not taken, self.deeds))
        if not taken.former:
            return claim("occupied", **facts)
        facts["other"] = taken.former
        if any(isinstance(each, CantonTaken) and each.former == taken.state for each in earlier):
            return claim("snatched_back", **facts)
        if since := self.annals.lost.get(self.canton, {}).get(taken.state):
            return claim("retaken", since=since, **facts)
        last = earlier[-1] if earlier else None
        if isinstance(last, BattleFought) and victor(last) == taken.state:
            return claim("captured", **facts)
        return claim("seized" if self.battles else "walked_in", **facts)

    def _headline(self, told: list[Claim]) -> Claim:
        captures = [each for each in told if "value" in each.facts]
        if captures:
            return captures[-1]
        if self.is_bloodiest and self.worst:
            return claim("bloodiest", canton=self.canton, dead=_dead(self.worst))
        return Claim(RESULTS[self.battles[-1].winner], told[-2].facts)

    def _remarks(self) -> Iterator[Claim]:
        annals, canton = self.annals, self.canton
        if self.opens_the_war:
            yield claim("first_battle", canton=canton)
        if self.is_bloodiest and self.worst:
            yield claim("bloodiest", canton=canton, dead=_dead(self.worst))
        falls = annals.changes_of_hands.get(canton, 0) + len(self.captures)
        earlier = annals.battles.get(canton, 0)
        if falls == len(self.captures) == 1 and self.captures[0].former and self.value >= RICH:
            yield claim("first_fall", canton=canton, other=self.captures[0].former)
        elif self.captures and falls >= OFTEN:
            yield claim("changes_hands", canton=canton, times=falls)
        elif earlier and self.battles and earlier + len(self.battles) >= OFTEN:
            yield claim("fought_over", canton=canton, times=earlier + len(self.battles))
        yield from self._former_allies()

    def _former_allies(self) -> Iterator[Claim]:
        for battle in self.battles:
            pair = battle.attackers[:1] + battle.defenders[:1]
            for one, other in (pair, pair[::-1]) if len(pair) > 1 else ():
                since = self.annals.walked_out.get(one, {}).get(other)
                if since and self.news.turn - since <= FRESH:
                    yield claim("former_allies", state=one, other=other, since=since)
                    return
