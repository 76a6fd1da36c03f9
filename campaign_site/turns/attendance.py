"""Who plays each seat this turn, and whom the turn waits for."""

from campaign_site.journal.sitting import Sitting
from campaign_site.orders.sheets import OrderSheet, Sheets
from campaign_site.states.models import Seat
from rules.bots import CARETAKER

MISSES_BEFORE_CARETAKER = 2


def possible_bot(sitting: Sitting, seat: Seat) -> str:
    """The bot, if any, that might have to play a seat."""
    state = sitting.world.states[seat.state.key]
    if state.out:
        return ""
    if state.resigned or seat.missed >= MISSES_BEFORE_CARETAKER:
        return CARETAKER
    return "" if seat.is_human else seat.bot or CARETAKER


def is_absent(sitting: Sitting, sheet: OrderSheet) -> bool:
    """Silent for long enough that the caretaker steps in. An umpire sees to such a seat instead."""
    long_silent = sheet.seat.missed >= MISSES_BEFORE_CARETAKER and not sheet.has_spoken
    return long_silent and not sitting.impartial_umpires


def in_play(sitting: Sitting, seat: Seat) -> bool:
    """Whether a person is expected to give this seat's orders."""
    return seat.is_human and sitting.world.states[seat.state.key].is_rival


def awaited(sitting: Sitting, sheets: Sheets) -> list[OrderSheet]:
    """Those whose Ready closes the turn early. With only bots left, those watching decide."""
    humans = [sheet for sheet in sheets.values() if sheet.seat.is_human]
    playing = [sheet for sheet in humans if in_play(sitting, sheet.seat)]
    return [sheet for sheet in playing if not is_absent(sitting, sheet)] or playing or humans


def all_ready(sitting: Sitting, sheets: Sheets) -> bool:
    waiting = awaited(sitting, sheets)
    return bool(waiting) and all(sheet.ready for sheet in waiting)


def note_misses(sitting: Sitting, sheets: Sheets) -> None:
    changed = []
    for sheet in sheets.values():
        seat = sheet.seat
        missed = seat.missed + 1 if in_play(sitting, seat) and not sheet.has_spoken else 0
        if missed != seat.missed:
            seat.missed = missed
            changed.append(seat)
    Seat.objects.bulk_update(changed, ["missed"])
