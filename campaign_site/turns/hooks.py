"""Where the apps above take part in closings and undos, from a `hooked` module of their own."""

from collections.abc import Callable

from campaign_site.journal.sitting import Sitting
from rules.turn import Closing

ClosingInput = Callable[[Sitting, Closing], Closing]
Sequel = Callable[[Sitting, Closing], None]
Undoer = Callable[[Sitting], None]

CLOSING_INPUTS: list[ClosingInput] = []
SEQUELS: list[Sequel] = []
UNDOERS: list[Undoer] = []


def adds_to_closing(function: ClosingInput) -> ClosingInput:
    """It runs under the lock at every closing, so should query only when the world shows cause."""
    CLOSING_INPUTS.append(function)
    return function


def follows_closing(function: Sequel) -> Sequel:
    """It runs under the lock once the next turn is open, and should query as sparingly."""
    SEQUELS.append(function)
    return function


def follows_undo(function: Undoer) -> Undoer:
    """It runs under the lock once the sitting holds the restored world."""
    UNDOERS.append(function)
    return function
