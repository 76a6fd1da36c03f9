"""The standoff: a bluffing game of secret choices for 2 to 13 seats."""

from rules.contests.standoff.bot import bot_choice
from rules.contests.standoff.rounds import Fact, Round, play_round
from rules.contests.standoff.table import (
    LAST_ROUND,
    MOST_SEATS,
    Attack,
    Choice,
    Gain,
    Guess,
    IllegalChoiceError,
    Seat,
    Standoff,
    start,
)

__all__ = [
    "LAST_ROUND",
    "MOST_SEATS",
    "Attack",
    "Choice",
    "Fact",
    "Gain",
    "Guess",
    "IllegalChoiceError",
    "Round",
    "Seat",
    "Standoff",
    "bot_choice",
    "play_round",
    "start",
]
