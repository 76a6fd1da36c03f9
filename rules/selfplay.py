"""Whole campaigns played by bots, to test the rules and measure a briefing's balance."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from rules.bots import choose
from rules.bots.audit import AuditError, audit
from rules.dice import Dice
from rules.fog import view
from rules.politics.victory import BOARDS_TO_WIN, alone_ahead, clear_leader, ranks
from rules.steps import apply
from rules.turn import Closing, OrderBegun, OrderEnded
from rules.world.briefing import Briefing
from rules.world.catalogue.entries import POWERS
from rules.world.ids import StateId
from rules.world.opening import open_world
from rules.world.pieces import BOARDS, Command
from rules.world.play import Dispatch, tag_of
from rules.world.position import World

MANY_SLOTS = (4, 5, 6)


class Game(NamedTuple):
    # Who played each state.
    bots: Mapping[StateId, str]
    end: World
    # None if several shared the lowest sum of places.
    half_time_leader: StateId | None
    orders: Counter[str]
    # The most slots that each state had in any turn.
    slots: Mapping[StateId, int]

    @property
    def winner(self) -> StateId | None:
        return self.end.outcome.winner if self.end.outcome else None

    @property
    def deciding_boards(self) -> str:
        if len(self.end.rivals()) < BOARDS_TO_WIN:
            return "last rival"
        return "+".join(b for b in BOARDS if clear_leader(self.end, b) == self.winner)


def seat(briefing: Briefing, bots: Sequence[str], shift: int = 0) -> dict[StateId, str]:
    """The bots by seat, moved `shift` seats clockwise. A single name fills every seat."""
    seats = len(briefing.states)
    if len(bots) not in (1, seats):
        raise ValueError(f"name one bot, or one for each of the {seats} seats, not {len(bots)}")
    return {s.id: bots[(place - shift) % len(bots)] for place, s in enumerate(briefing.states)}


def closing_by(bots: Mapping[StateId, str], world: World, seed: str) -> Closing:
    closing = Closing()
    for state in world.regent_order():
        seen = view(world, state)
        for command in world.commands(state):
            dice = Dice(f"{seed}/{command.id}", world.turn)
            closing.orders[command.id], replies = choose(bots[state], seen, command, dice)
            closing.replies.setdefault(state, []).extend(replies)
    return closing


def play_game(briefing: Briefing, bots: Mapping[StateId, str], seed: str) -> Game:
    world = open_world(briefing)
    leader = None
    orders: Counter[str] = Counter()
    slots = dict.fromkeys(world.states, 0)
    while not world.outcome:
        slots = {state: max(most, world.slots(Command(state))) for state, most in slots.items()}
        before = world
        world, dispatches = apply(world, closing_by(bots, world, seed), Dice(seed, world.turn))
        try:
            audit(before, world, dispatches)
        except AuditError as error:
            raise AuditError(f"game {seed}, {error}") from None
        orders.update(_carried_out(dispatches))
        if world.turn - 1 == world.settings.last_turn // 2:
            leader = alone_ahead({state: -rank for state, rank in ranks(world).items()})
    return Game(bots, world, leader, orders, slots)


def series(
    build: Callable[[str], Briefing], bots: Sequence[str], games: int, seed: str, *, rotate: bool
) -> Iterator[Game]:
    """Each game has a seed of its own, for its map and its dice."""
    for number in range(games):
        briefing = build(f"{seed}/{number}")
        yield play_game(briefing, seat(briefing, bots, number * rotate), f"{seed}/{number}")


def _carried_out(dispatches: Iterable[Dispatch]) -> Iterator[str]:
    for _, event in dispatches:
        if isinstance(event, OrderBegun):
            kind = tag_of(event.order)
        elif isinstance(event, OrderEnded) and not event.failure:
            yield kind


class CourtTally:
    """Counts of states, over all the games that had a court."""

    def __init__(self) -> None:
        self.states = 0
        self.slots: Counter[int] = Counter()
        self.records: dict[str, dict[str, Counter[str]]] = {"perk": {}, "highest_power": {}}

    def add(self, game: Game) -> None:
        for state in game.end.states if game.end.court else ():
            self.states += 1
            self.slots.update(n for n in MANY_SLOTS if game.slots[state] >= n)
            household = game.end.household(state)
            top = max(household.powers.values(), default=None)
            highest = [power for power in POWERS if household.level(power) == top]
            for heading, keys in ("perk", household.perks), ("highest_power", highest):
                for key in keys:
                    record = self.records[heading].setdefault(key, Counter())
                    record.update(states=1, wins=int(state == game.winner))

    def figures(self) -> dict[str, object]:
        wins = {f"wins_by_{name}": dict(sorted(x.items())) for name, x in self.records.items()}
        reached = {str(slots): self.slots[slots] for slots in MANY_SLOTS}
        return (
            {"court": {"states": self.states, "reached_slots": reached, **wins}}
            if self.states
            else {}
        )


def tally(games: Iterable[Game]) -> dict[str, object]:
    """The figures of one game or more, taken as they come so that no world is kept."""
    played = turns = half_time_wins = 0
    by_seat: Counter[str] = Counter()
    by_bot: Counter[str] = Counter()
    by_boards: Counter[str] = Counter()
    orders: Counter[str] = Counter()
    court = CourtTally()
    for game in games:
        court.add(game)
        played += 1
        turns += game.end.turn - 1
        orders += game.orders
        for state, bot in game.bots.items():
            by_seat[state] += state == game.winner
            by_bot[bot] += state == game.winner
        if game.winner:
            by_boards[game.deciding_boards] += 1
            half_time_wins += game.winner == game.half_time_leader
    return {
        "games": played,
        "decided": by_seat.total(),
        "wins_by_seat": by_seat,
        "wins_by_bot": by_bot,
        "wins_by_boards": dict(by_boards.most_common()),
        "half_time_leader_won": half_time_wins,
        "mean_turns": round(turns / played, 2),
        "orders": dict(orders.most_common()),
        **court.figures(),
    }
