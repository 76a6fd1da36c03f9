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
    return CARETAKER if state.resigned or not (seat.is_human or seat.bot) else seat.bot


def is_absent(sheet: OrderSheet) -> bool:
    """Whether a caretaker minds the seat. Any word from its player takes it back."""
    return bool(sheet.seat.bot) and not sheet.has_spoken


def in_play(sitting: Sitting, seat: Seat) -> bool:
    """Whether a person is expected to give this seat's orders."""
    return seat.is_human and sitting.world.states[seat.state.key].is_rival


def awaited(sitting: Sitting, sheets: Sheets) -> list[OrderSheet]:
    """Those whose Ready closes the turn early. With only bots left, those watching decide."""
    humans = [sheet for sheet in sheets.values() if sheet.seat.is_human]
    playing = [sheet for sheet in humans if in_play(sitting, sheet.seat)]
    return [sheet for sheet in playing if not is_absent(sheet)] or playing or humans


def all_ready(sitting: Sitting, sheets: Sheets) -> bool:
    waiting = awaited(sitting, sheets)
    return bool(waiting) and all(sheet.ready for sheet in waiting)


def note_misses(sitting: Sitting, sheets: Sheets) -> None:
    """After two missed turns a caretaker steps in, unless there is an umpire to see to the seat."""
    changed = []
    for sheet in sheets.values():
        seat = sheet.seat
        if in_play(sitting, seat) and (seat.missed or not sheet.has_spoken):
            seat.missed = 0 if sheet.has_spoken else seat.missed + 1
            minded = seat.missed >= MISSES_BEFORE_CARETAKER and not sitting.impartial_umpires
            seat.bot = CARETAKER if minded else ""
            changed.append(seat)
    Seat.objects.bulk_update(changed, ["missed", "bot"])
