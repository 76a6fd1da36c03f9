"""A command's sheet, closed in the head. Each order takes earlier battles at their likeliest."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from rules.field.marching import March
from rules.field.supply import Starved
from rules.forecast import cautions
from rules.forecast.cautions import Caution, Threat
from rules.forecast.futures import Future, Given, begin, futures, if_left_to_itself, standstill
from rules.forecast.luck import chance_of, likeliest
from rules.politics.ledger import Scored
from rules.rehearsal import carry_out_all
from rules.turn import Closing, after_orders
from rules.world.ids import CantonId, StateId
from rules.world.pieces import BOARDS, BoardName, Command, Legion
from rules.world.play import Order, Play, Reply
from rules.world.position import View
from rules.world.settings import Method


class Spread(NamedTuple):
    likely: int
    least: int
    most: int

    @classmethod
    def over(cls, ways: list[Future], measure: Callable[[Future], int]) -> "Spread":
        figures = [measure(way) for way in ways]
        return cls(measure(likeliest(ways)), min(figures), max(figures))


class Odds(NamedTuple):
    canton: CantonId
    # For an engagement, the figures are those of one that nobody fights.
    method: Method
    win: Fraction
    held: Fraction
    beaten: Fraction
    lost: Spread
    killed: Spread
    exact: bool
    # To win, it must beat a legion and then a garrison.
    twice: bool

    @classmethod
    def over(cls, ways: list[Future], method: Method) -> "Odds":
        return cls(
            ways[0].battles[0].canton,
            method,
            win=chance_of(ways, "attacker"),
            held=chance_of(ways, "draw"),
            beaten=chance_of(ways, "defender"),
            lost=Spread.over(ways, lambda way: way.losses[0]),
            killed=Spread.over(ways, lambda way: way.losses[1]),
            exact=all(way.exact for way in ways),
            twice=any(len(way.battles) > 1 for way in ways),
        )


class Forecast(NamedTuple):
    odds: Odds | None
    # What the order adds to its state's boards by the end of upkeep.
    points: dict[BoardName, Spread]
    # How much of that is a change of income, at its likeliest.
    income: int
    cautions: list[Caution]

    @property
    def scores(self) -> bool:
        return any(map(any, self.points.values()))


class Forecaster:
    def __init__(
        self,
        view: View,
        command: Command,
        orders: Sequence[Order | None],
        replies: Sequence[Reply] = (),
    ) -> None:
        self.view, self.command = view, command
        self._orders, self._replies = list(orders), list(replies)
        self._world = standstill(view)
        self._saved: dict[int, list[Future]] = {}
        self._threats: dict[int, list[Threat]] = {}

    def of(self, order: Order, slot: int) -> Forecast:
        """For an order in a slot, in place of any that is there."""
        before, later = self._after(slot - 1), self._orders[slot:]
        is_saved = self._orders[slot - 1 : slot] == [order]
        ways = self._ways(slot) if is_saved else self._close(before, slot, [order])
        likely = likeliest(ways)
        odds = self._odds(before, ways)
        # A later order may yet feed a legion that this one leaves hungry.
        may_be_fed = any(later) and self._starved(likely)
        last = self._close(likely, slot + 1, later, every=False)[0] if may_be_fed else likely
        return Forecast(
            odds,
            {board: self._gain(board, before, ways) for board in BOARDS},
            self._income(likely) - self._income(before),
            [
                *self._hunger(order, before, ways, last),
                *self._hazards(order, slot, odds.canton if odds else None),
            ],
        )

    @property
    def _ending(self) -> Future:
        return self._after(len(self._orders))

    @property
    def income(self) -> int:
        """What upkeep would pay after all the saved orders."""
        return self._income(self._ending)

    @property
    def starving(self) -> list[Caution]:
        return [_caution("unsupplied", each) for each in self._starved(self._ending)]

    @property
    def moving_first(self) -> list[StateId]:
        return cautions.moving_before(self.view, self.command.state, 1)

    def view_after(self) -> View:
        """Where the saved orders would leave things. It sees no further than the view did."""
        view, world = self.view, self._ending.world
        legions = {legion.id: legion for legion in self._legions_after()}
        taken = {
            c: owner for c, owner in world.owners.items() if owner != self._world.owners.get(c)
        }
        reached = taken.keys() | {legion.canton for legion in legions.values()}
        return replace(
            view,
            states={key: replace(world.states[key], out=s.out) for key, s in view.states.items()},
            owners=view.owners | taken,
            garrisons={c: g for c, g in world.garrisons.items() if c in view.in_sight | reached},
            legions=legions,
            engagements=view.engagements + world.engagements,
            in_sight=view.in_sight | reached,
            sightings={c: seen for c, seen in view.sightings.items() if c not in reached},
        )

    def _legions_after(self) -> Iterator[Legion]:
        """Only a side's own supply is known, so the others do not starve."""
        view, ending = self.view, self._ending
        side, legions = view.side(self.command.state), ending.world.legions
        yield from (legion for legion in legions.values() if legion.state in side)
        hunger = {each.legion.id: each for each in ending.all(Starved)}
        for seen in (legion for legion in view.legions.values() if legion.state not in side):
            after, starved = legions.get(seen.id), hunger.get(seen.id)
            if starved:
                men = starved.men + (after.men if after else 0)
                yield replace(seen, canton=starved.canton, men=men)
            elif after:
                yield replace(after, pinned=seen.pinned) if seen.id in view.twists else after

    def _close(
        self, before: Future, first: int, orders: list[Order | None], every: bool = True
    ) -> list[Future]:
        """The closings that have these orders, from slot `first`, after those of another."""

        def act(play: Play) -> None:
            carry_out_all(play, self.command, orders, first)

        return futures(before.midway, act, before.given, then=after_orders, every=every)

    def _ways(self, slots: int) -> list[Future]:
        """The closings with the first so many of the saved orders."""
        if slots in self._saved:
            return self._saved[slots]
        if slots:
            ways = self._close(self._after(slots - 1), slots, [self._orders[slots - 1]])
        else:
            opening = Closing(replies={self.command.state: self._replies}).before_orders
            ways = futures(begin(self._world), opening, Given(), then=after_orders)
        self._saved[slots] = ways
        return ways

    def _after(self, slots: int) -> Future:
        while slots and not self._orders[slots - 1]:
            slots -= 1
        return likeliest(self._ways(slots))

    def _odds(self, before: Future, ways: list[Future]) -> Odds | None:
        if ways[0].battles:
            return Odds.over(ways, "clash")
        world = ways[0].world
        for engagement in world.engagements:
            if not before.world.engagement_at(engagement.canton):
                left = if_left_to_itself(world, engagement.canton)
                return Odds.over(left, world.settings.battles)
        return None

    def _gain(self, board: BoardName, before: Future, ways: list[Future]) -> Spread:
        state = self.command.state
        had = before.world.states[state].points(board)
        return Spread.over(ways, lambda way: way.world.states[state].points(board) - had)

    def _income(self, future: Future) -> int:
        paid = (entry for entry in future.all(Scored) if entry.cause == "income")
        return sum(entry.points for entry in paid if entry.state == self.command.state)

    def _starved(self, future: Future) -> list[Starved]:
        return [each for each in future.all(Starved) if each.legion.state == self.command.state]

    def _hunger(
        self, order: Order, before: Future, ways: list[Future], last: Future
    ) -> Iterator[Caution]:
        """For the order's own legion, and for any that the order would cut off."""
        anyway = {each.legion.id for each in self._starved(before)} - {getattr(order, "legion", "")}
        likely, in_the_end = self._starved(likeliest(ways)), self._starved(last)
        found = {
            each.legion.id: _caution("maybe_unsupplied", each)
            for way in ways
            for each in self._starved(way)
        }
        for each in likely:
            del found[each.legion.id]
        found |= {x.legion.id: _caution("unsupplied", x) for x in in_the_end if x in likely}
        return (caution for legion, caution in found.items() if legion not in anyway)

    def _hazards(self, order: Order, slot: int, battle: CantonId | None) -> Iterator[Caution]:
        if goal := cautions.goal_of(order):
            yield from cautions.crowded(self._orders, slot, goal)
        legion = self.view.legions.get(getattr(order, "legion", ""))
        if legion and legion.state == self.command.state:
            yield from cautions.forestalled(self._threats_before(slot), legion, goal)
        if isinstance(order, March):
            yield from cautions.fogged(self.view, order.path)
        if battle:
            yield from cautions.uncounted(self.view, battle)

    def _threats_before(self, slot: int) -> list[Threat]:
        """From where rivals stand now, under the treaties that the earlier orders would leave."""
        if slot not in self._threats:
            world = replace(self._world, treaties=self._after(slot - 1).world.treaties)
            rivals = cautions.moving_before(self.view, self.command.state, slot)
            self._threats[slot] = cautions.threats(world, rivals)
        return self._threats[slot]


def _caution(cause: str, starved: Starved) -> Caution:
    return Caution(cause, (starved.canton,), (starved.legion,))
