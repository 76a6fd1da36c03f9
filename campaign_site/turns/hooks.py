"""Where the apps above take part in a campaign's course, each from its `hooked` module."""

from collections.abc import Callable

from campaign_site.journal.sitting import Sitting
from rules.turn import Closing
from rules.world.ids import StateId
from rules.world.position import World

ClosingInput = Callable[[Sitting, Closing], Closing]
Sequel = Callable[[Sitting, Closing], None]
Hook = Callable[[Sitting], None]
Departure = Callable[[Sitting, StateId], None]

CLOSING_INPUTS: list[ClosingInput] = []
SEQUELS: list[Sequel] = []
UNDOERS: list[Hook] = []
ENDINGS: list[Hook] = []
DEPARTURES: list[Departure] = []


def adds_to_closing(function: ClosingInput) -> ClosingInput:
    """It runs under the lock at every closing, so should query only when the world shows cause."""
    CLOSING_INPUTS.append(function)
    return function


def follows_closing(function: Sequel) -> Sequel:
    """It runs under the lock once the next turn is open, and should query as sparingly."""
    SEQUELS.append(function)
    return function


def follows_undo(function: Hook) -> Hook:
    """It runs under the lock once the sitting holds the restored world."""
    UNDOERS.append(function)
    return function


def follows_ending(function: Hook) -> Hook:
    """It runs under the lock once the step that ended the campaign is written."""
    ENDINGS.append(function)
    return function


def follows_departure(function: Departure) -> Departure:
    """It runs under the lock for each state that a step has put out of the running."""
    DEPARTURES.append(function)
    return function


def note_departures(sitting: Sitting, before: World) -> None:
    for state in before.rivals():
        if not sitting.world.states[state.id].is_rival:
            for departure in DEPARTURES:
                departure(sitting, state.id)
