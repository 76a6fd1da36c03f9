"""Single combat: two champions and their secret chains of moves."""

from rules.contests.duel.bot import bot_chain, random_chain
from rules.contests.duel.champions import (
    MOST_MOVES,
    POOLS,
    Chain,
    Champion,
    Gear,
    IllegalChainError,
    Move,
    Pool,
)
from rules.contests.duel.fight import MOST_PASSES, Duel, Exchange, Stroke, fight

__all__ = [
    "MOST_MOVES",
    "MOST_PASSES",
    "POOLS",
    "Chain",
    "Champion",
    "Duel",
    "Exchange",
    "Gear",
    "IllegalChainError",
    "Move",
    "Pool",
    "Stroke",
    "bot_chain",
    "fight",
    "random_chain",
]
