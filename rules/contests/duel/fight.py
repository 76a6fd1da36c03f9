"""Two chains, compared pair by pair. In every pair of values the challenger comes first."""

from itertools import count, product, zip_longest

from msgspec import Struct

from rules.contests.duel.champions import Chain, Champion, IllegalChainError
from rules.dice import Dice

MOST_PASSES = 10
SIDES = (0, 1)


class Stroke(Struct, frozen=True, omit_defaults=True):
    """One champion's part in an exchange."""

    # None where its chain had run out, or it was stunned.
    move: str | None = None
    stunned: bool = False
    # Its blow was stopped.
    stopped: bool = False
    rolls: tuple[int, ...] = ()
    # What its own gear added to the blow, and what the other's took off.
    edge: int = 0
    armour: int = 0
    dealt: int = 0
    riposte: int = 0


class Exchange(Struct, frozen=True):
    # Both count from 1.
    passage: int
    place: int
    strokes: tuple[Stroke, Stroke]
    healed: tuple[int, int]
    # Afterwards. They may be below zero.
    hit_points: tuple[int, int]


class Duel(Struct, frozen=True):
    champions: tuple[Champion, Champion]
    chains: tuple[Chain, Chain]
    exchanges: tuple[Exchange, ...]
    # The dice, ties and all, that parted two who were equally wounded.
    lots: tuple[tuple[int, int], ...]
    # 0 for the challenger.
    winner: int


def fight(
    champions: tuple[Champion, Champion], chains: tuple[Chain, Chain], dice: Dice, label: str
) -> Duel:
    for champion, chain in zip(champions, chains, strict=True):
        if fault := champion.fault(chain):
            raise IllegalChainError(fault)
    ring = _Ring(champions, dice, label)
    pairs = enumerate(zip_longest(*chains), 1)
    for passage, (place, moves) in product(range(1, MOST_PASSES + 1), pairs):
        ring.exchange(passage, place, moves)
        if min(ring.hit_points) <= 0:
            break
    lots, winner = ring.verdict()
    return Duel(champions, chains, tuple(ring.exchanges), lots, winner)


class _Ring:
    def __init__(self, champions: tuple[Champion, Champion], dice: Dice, label: str) -> None:
        self.champions, self.dice, self.label = champions, dice, label
        self.hit_points = [champion.hit_points for champion in champions]
        self.stunned = [False, False]
        self.exchanges: list[Exchange] = []

    def exchange(self, passage: int, place: int, meant: tuple[str | None, str | None]) -> None:
        made = [None if self.stunned[side] else meant[side] for side in SIDES]
        strokes = self._stroke(0, made), self._stroke(1, made)
        healed = [0, 0]
        for side, champion in enumerate(self.champions):
            own, theirs = made[side], strokes[1 - side]
            hurt = theirs.dealt + theirs.riposte
            if own and not hurt:
                wounds = champion.hit_points - self.hit_points[side]
                healed[side] = min(champion.moves[own].heals, wounds)
            self.hit_points[side] += healed[side] - hurt
            stuns = theirs.move and self.champions[1 - side].moves[theirs.move].stuns
            self.stunned[side] = bool(stuns and theirs.dealt)
        left = self.hit_points[0], self.hit_points[1]
        self.exchanges.append(Exchange(passage, place, strokes, (healed[0], healed[1]), left))

    def _stroke(self, side: int, made: list[str | None]) -> Stroke:
        champion, other = self.champions[side], self.champions[1 - side]
        if not (key := made[side]):
            return Stroke(stunned=self.stunned[side])
        move, answer = champion.moves[key], other.moves.get(made[1 - side] or "")
        riposte = move.riposte if answer and answer.strikes in move.guards else 0
        if not move.strikes:
            return Stroke(key, riposte=riposte)
        if answer and move.strikes in answer.guards:
            return Stroke(key, stopped=True, riposte=riposte)
        label = f"duel/{self.label}/{len(self.exchanges)}/{side}"
        rolls = tuple(self.dice.between(f"{label}/{die}", 1, 3) for die in range(move.dice))
        edge, armour = champion.edge(move.strikes), other.armour(move.strikes)
        dealt = max(0, move.damage + sum(rolls) + edge - armour)
        return Stroke(key, rolls=rolls, edge=edge, armour=armour, dealt=dealt, riposte=riposte)

    def verdict(self) -> tuple[tuple[tuple[int, int], ...], int]:
        """Whoever still stands; else the less wounded; else whoever rolls higher."""
        standing = [
            (left > 0, left - champion.hit_points)
            for left, champion in zip(self.hit_points, self.champions, strict=True)
        ]
        if standing[0] != standing[1]:
            return (), standing.index(max(standing))
        lots = []
        for attempt in count():
            ours, theirs = (self.dice.d6(f"duel/{self.label}/lot/{attempt}/{s}") for s in SIDES)
            lots.append((ours, theirs))
            if ours != theirs:
                break
        return tuple(lots), int(theirs > ours)
