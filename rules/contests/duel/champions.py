"""Champions, their moves, and the chains that they may make of them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

Pool = Literal["attack", "defence", "infernal"]
Line = Literal["high", "low", "spell"]
Chain = tuple[str, ...]

POOLS: tuple[Pool, ...] = ("attack", "defence", "infernal")
MOST_MOVES = 6

Small = Annotated[int, Meta(ge=0, le=100)]
Text = Annotated[str, Meta(max_length=200)]


class IllegalChainError(ValueError):
    """The message names the champion and the cause."""


class Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Move(Data, frozen=True):
    name: Text
    pool: Pool
    cost: Annotated[int, Meta(ge=1, le=100)]
    flavour: Text = ""
    # Only champions who have been taught it know it.
    special: bool = False
    strikes: Line | None = None
    damage: Small = 0
    # Each adds 1 to 3.
    dice: Annotated[int, Meta(ge=0, le=6)] = 0
    # If it lands, the other loses the next move.
    stuns: bool = False
    guards: tuple[Line, ...] = ()
    # Dealt to a champion whose blow it stops.
    riposte: Small = 0
    # Only if its maker takes no damage in the exchange.
    heals: Small = 0

    def describe(self) -> str:
        most = f" to {self.damage + 3 * self.dice}" if self.dice else ""
        lines = " and ".join(self.guards)
        parts = (
            (True, f"Costs {self.cost} {self.pool}."),
            (self.strikes, f"A {self.strikes} blow for {self.damage + self.dice}{most}."),
            (self.stuns, "If it lands, the other loses the next move."),
            (self.guards, f"Stops {lines} blows."),
            (self.riposte, f"Deals {self.riposte} to a champion whose blow it stops."),
            (self.heals, f"Heals {self.heals}, unless hurt in the same exchange."),
        )
        return " ".join(text for holds, text in parts if holds)


class Gear(Data, frozen=True):
    """It sharpens its bearer's blows in one line, or blunts those that come in it."""

    name: Text
    line: Line
    sharpens: Small = 0
    blunts: Small = 0

    def describe(self) -> str:
        parts = (
            (self.sharpens, f"own {self.line} blows deal {self.sharpens} more"),
            (self.blunts, f"{self.line} blows suffered deal {self.blunts} less"),
        )
        return f"{self.name}: {', '.join(text for holds, text in parts if holds)}."


class Champion(Data, frozen=True):
    name: Text
    hit_points: Annotated[int, Meta(ge=1, le=1_000)]
    attack: Small
    defence: Small
    infernal: Small
    # Those it knows, by id.
    moves: Annotated[dict[str, Move], Meta(max_length=100)]
    gear: Annotated[tuple[Gear, ...], Meta(max_length=10)] = ()

    def left(self, chain: Sequence[str]) -> dict[Pool, int]:
        """What a chain of its own moves leaves in each pool."""
        pools: dict[Pool, int] = {pool: getattr(self, pool) for pool in POOLS}
        for move in map(self.moves.__getitem__, chain):
            pools[move.pool] -= move.cost
        return pools

    def affordable(self, chain: Sequence[str]) -> list[str]:
        """The moves that could come next."""
        left = self.left(chain)
        known = self.moves.items() if len(chain) < MOST_MOVES else ()
        return [key for key, move in known if move.cost <= left[move.pool]]

    def fault(self, chain: Sequence[str]) -> str | None:
        """Why it may not make this chain, or None if it may."""
        if len(chain) > MOST_MOVES:
            return f"a chain has at most {MOST_MOVES} moves, not {len(chain)}"
        for key in chain:
            if key not in self.moves:
                return f"{self.name} knows no move {key!r}"
        for pool, left in self.left(chain).items():
            if left < 0:
                return f"the chain needs {-left} more {pool} than {self.name} has"
        return None

    def edge(self, line: Line) -> int:
        return sum(gear.sharpens for gear in self.gear if gear.line == line)

    def armour(self, line: Line) -> int:
        return sum(gear.blunts for gear in self.gear if gear.line == line)
