"""A duel, exchange by exchange. In every pair the challenger comes first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.contests.duel import MOST_PASSES, Chain, Champion, Duel, Exchange

SIDES = (0, 1)


class Corner(NamedTuple):
    master: str
    champion: Champion
    chain: list[str]


class Part(NamedTuple):
    """What one champion did in an exchange, and how it then stood."""

    move: str
    lines: list[str]
    change: int
    left: int
    whole: int


def move_names(champion: Champion, chain: Chain) -> list[str]:
    return [champion.moves[key].name for key in chain]


@dataclass
class Replay:
    duel: Duel
    masters: Sequence[str]

    @property
    def corners(self) -> list[Corner]:
        sides = zip(self.masters, self.duel.champions, self.duel.chains, strict=True)
        return [Corner(master, who, move_names(who, chain)) for master, who, chain in sides]

    @property
    def exchanges(self) -> list[tuple[Exchange, list[Part]]]:
        return [(each, [self._part(each, side) for side in SIDES]) for each in self.duel.exchanges]

    @property
    def verdict(self) -> str:
        winner = self.duel.winner
        return f"{self.duel.champions[winner].name} wins for {self.masters[winner]}."

    @property
    def reason(self) -> str:
        duel, loser = self.duel, 1 - self.duel.winner
        whole = [champion.hit_points for champion in duel.champions]
        left = duel.exchanges[-1].hit_points if duel.exchanges else whole
        if left[loser] <= 0 < left[duel.winner]:
            return f"{duel.champions[loser].name} fell in exchange {len(duel.exchanges)}."
        end = "Both fell" if left[loser] <= 0 else f"Neither fell in {MOST_PASSES} passes"
        wounds = [whole[side] - left[side] for side in (duel.winner, loser)]
        if not duel.lots:
            return f"{end}, and the winner had fewer wounds: {wounds[0]} to {wounds[1]}."
        lots = ", then ".join(f"{lot[duel.winner]} to {lot[loser]}" for lot in duel.lots)
        return f"{end}, with {wounds[0]} wounds each. The dice decided: {lots}."

    def _part(self, exchange: Exchange, side: int) -> Part:
        champion = self.duel.champions[side]
        own, theirs = exchange.strokes[side], exchange.strokes[1 - side]
        idle = "Stunned" if own.stunned else "Stands open"
        return Part(
            champion.moves[own.move].name if own.move else idle,
            list(self._lines(exchange, side)),
            exchange.healed[side] - theirs.dealt - theirs.riposte,
            exchange.hit_points[side],
            champion.hit_points,
        )

    def _lines(self, exchange: Exchange, side: int) -> Iterator[str]:
        own = exchange.strokes[side]
        if not own.move:
            return
        move = self.duel.champions[side].moves[own.move]
        if move.strikes and own.stopped:
            yield f"Its {move.strikes} blow is stopped."
        elif move.strikes:
            terms = [f"+ {roll} rolled" for roll in own.rolls]
            terms += [f"+ {own.edge} gear"] if own.edge else []
            terms += [f"− {own.armour} their gear"] if own.armour else []
            working = f": {move.damage} {' '.join(terms)}" if terms else ""
            yield f"A {move.strikes} blow deals {own.dealt}{working}."
        if move.stuns and own.dealt:
            yield "It stuns."
        if exchange.strokes[1 - side].stopped:
            back = f", and strikes back for {own.riposte}" if own.riposte else ""
            yield f"Stops the blow{back}."
        elif move.guards:
            yield f"No {' or '.join(move.guards)} blow comes."
        if exchange.healed[side]:
            yield f"Heals {exchange.healed[side]}."
