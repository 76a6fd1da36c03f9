"""Who plays each seat this turn, and whom the turn waits for."""

from django.utils import timezone

from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.orders.sheets import OrderSheet, Sheets
from campaign_site.states.models import Seat
from campaign_site.turns.tenures import Roll
from rules.bots import CARETAKER

MISSES_BEFORE_CARETAKER = 2


def possible_bot(sitting: Sitting, seat: Seat) -> str:
    """The bot, if any, that might have to play a seat."""
    state = sitting.world.states[seat.state.key]
    if state.out:
        return ""
    return CARETAKER if state.resigned or not (seat.is_human or seat.bot) else seat.bot


def is_absent(sheet: OrderSheet) -> bool:
    """Whether a caretaker minds the seat. Any word from its player stands in its stead."""
    return bool(sheet.seat.bot) and not sheet.has_spoken


def in_play(sitting: Sitting, seat: Seat) -> bool:
    """Whether a person is expected to give this seat's orders."""
    return seat.is_human and sitting.world.states[seat.state.key].is_rival


def awaited(sitting: Sitting, sheets: Sheets) -> list[OrderSheet]:
    """Those whose Ready closes the turn early. With only bots left, those watching decide."""
    humans = [sheet for sheet in sheets.values() if sheet.seat.is_human]
    playing = [sheet for sheet in humans if in_play(sitting, sheet.seat)]
    present = [sheet for sheet in playing if not (is_absent(sheet) or sheet.seat.away_until)]
    return present or playing or humans


def all_ready(sitting: Sitting, sheets: Sheets) -> bool:
    waiting = awaited(sitting, sheets)
    return bool(waiting) and all(sheet.ready for sheet in waiting)


def has_gone_quiet(sheet: OrderSheet) -> bool:
    """Whether its player has missed enough turns, with no word since, to be replaced."""
    return sheet.seat.missed >= MISSES_BEFORE_CARETAKER and not sheet.has_spoken


def is_deserted(sitting: Sitting, sheets: Sheets) -> bool:
    """Whether every player is on holiday, or about to miss a second turn running."""
    playing = [sheet for sheet in sheets.values() if in_play(sitting, sheet.seat)]
    return bool(playing) and all(
        (sheet.seat.away_until or sheet.seat.missed) and not sheet.has_spoken for sheet in playing
    )


def cover_for(sitting: Sitting, seat: Seat) -> str:
    """A caretaker minds a seat on holiday or, with no umpire to see to it, after two misses."""
    lapsed = seat.missed >= MISSES_BEFORE_CARETAKER and not sitting.impartial_umpires
    return CARETAKER if seat.away_until or lapsed else ""


def call_roll(sitting: Sitting, sheets: Sheets) -> Roll:
    """Notes on the seats who kept the turn and who missed it, and ends holidays that are over."""
    roll: Roll = {"kept": [], "missed": []}
    changed = []
    for sheet in (each for each in sheets.values() if in_play(sitting, each.seat)):
        seat = sheet.seat
        before = seat.missed, seat.bot, seat.away_until
        is_excused = seat.away_until or sitting.turn.setting == Turn.Setting.CUT_SHORT
        if sheet.has_spoken or not is_excused:
            seat.missed = 0 if sheet.has_spoken else seat.missed + 1
            roll["missed" if seat.missed else "kept"] += filter(None, [seat.player_id])
        if seat.away_until and seat.away_until <= timezone.now():
            seat.away_until = None
        seat.bot = cover_for(sitting, seat)
        if before != (seat.missed, seat.bot, seat.away_until):
            changed.append(seat)
    Seat.objects.bulk_update(changed, ["missed", "bot", "away_until"])
    return roll
