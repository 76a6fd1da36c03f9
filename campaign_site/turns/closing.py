"""Closing a turn, exactly once however many workers are asked to."""

from datetime import datetime

from django.db.models import F, Q
from django.utils import timezone

from campaign_site.journal.models import Step, Turn
from campaign_site.journal.sitting import Sitting, locked
from campaign_site.journal.writing import append
from campaign_site.orders.marches import LongMarch, march_on
from campaign_site.orders.sheets import Sheets, read_sheets
from campaign_site.prepared import Blank, Prepared
from campaign_site.rulings.log import proclaim
from campaign_site.turns.attendance import call_roll, in_play, is_absent, is_deserted, possible_bot
from campaign_site.turns.hooks import CLOSING_INPUTS, SEQUELS, note_departures
from campaign_site.turns.opening import end_if_over, tell, turn_over
from campaign_site.turns.tenures import tally
from rules import view
from rules.bots import Choices, choose
from rules.dice import Dice
from rules.field.battles import BattleFought
from rules.turn import Closing

# What each bot would do, by its seat's id and its name.
Thoughts = dict[tuple[int, str], Choices]

BY_HAND = (Turn.Setting.CLOSED, Turn.Setting.CUT_SHORT)

_open_turn = Prepared(Sitting.open_turns().filter(pk=Blank()))


def runs_out_after(moment: datetime) -> Q:
    """Turns that wait for a later deadline: not all ready, paused or closed by hand."""
    return Q(due=F("deadline"), deadline__gt=moment) & ~Q(setting__in=BY_HAND)


def close_if_due(turn_id: int) -> bool:
    """Whether this call closed it."""
    while (turn := next(iter(_open_turn(turn_id)), None)) and turn.is_due:
        # Bots think before the lock is taken, so that nobody's order waits on them.
        earlier = Sitting(turn)
        thoughts = think(earlier)
        with locked(earlier.campaign.slug) as sitting:
            if sitting.turn.pk != turn_id or not sitting.turn.is_due:
                return False
            if sitting.turn.head_id == turn.head_id:
                sitting.world = earlier.world
                if _bots(sitting) == list(thoughts):
                    return close(sitting, thoughts)
    return False


def _bots(sitting: Sitting) -> list[tuple[int, str]]:
    return [(seat.pk, bot) for seat in sitting.seats if (bot := possible_bot(sitting, seat))]


def think(sitting: Sitting) -> Thoughts:
    world, commands = sitting.world, {seat.pk: seat.command for seat in sitting.seats}
    thoughts = {}
    for seat, bot in _bots(sitting):
        command = commands[seat]
        dice = Dice(f"{sitting.campaign.seed}/bot/{command.id}", world.turn)
        thoughts[seat, bot] = choose(bot, view(world, command.state), command, dice)
    return thoughts


def closing_step(sitting: Sitting, sheets: Sheets, thoughts: Thoughts) -> Closing:
    """Every saved order runs, whether or not its seat is ready."""
    closing = Closing({}, {})
    for sheet in sheets.values():
        seat = sheet.seat
        said = Choices(sheet.orders, sheet.replies)
        # Only the umpire can have written on a bot's sheet.
        overruled = not seat.is_human and (sheet.bodies or sheet.replies)
        if not (overruled or in_play(sitting, seat)) or is_absent(sheet):
            said = thoughts.get((seat.pk, possible_bot(sitting, seat)), Choices([], []))
        if any(said.orders):
            closing.orders[seat.command.id] = said.orders[: sitting.world.slots(seat.command)]
        if said.replies and seat.number == 1:
            closing.replies[seat.state.key] = said.replies
    for add_to in CLOSING_INPUTS:
        closing = add_to(sitting, closing)
    return closing


def close(sitting: Sitting, thoughts: Thoughts) -> bool:
    """False if it paused the campaign instead."""
    sheets, turn = read_sheets(sitting), sitting.turn
    if turn.setting not in BY_HAND and is_deserted(sitting, sheets):
        _wait_for_someone(sitting)
        return False
    closing = closing_step(sitting, sheets, thoughts)
    turn.roll = call_roll(sitting, sheets)
    tally(sitting.campaign, turn.roll)
    before, head = sitting.world, append(sitting, closing)
    note_departures(sitting, before)
    over = end_if_over(sitting)
    turn_over(sitting, head, turn.deadline, _marches_after(sitting, sheets, head))
    tell(sitting, "ended" if over else "turn", turn=turn.number)
    for sequel in SEQUELS:
        sequel(sitting, closing)
    return True


def _wait_for_someone(sitting: Sitting) -> None:
    turn = sitting.turn
    turn.change(paused=timezone.now(), due=None, setting=Turn.Setting.DESERTED)
    reason = "Everyone is absent. It resumes, with a full turn, as soon as one of you is back."
    proclaim(sitting, "the clock", "The campaign is paused.", reason, turn.deadline)


def _marches_after(sitting: Sitting, sheets: Sheets, head: Step) -> dict[int, list[LongMarch]]:
    marches = {}
    for seat_id, sheet in sheets.items():
        seat = sheet.seat
        if not (sheet.marching and sitting.campaign.is_running and in_play(sitting, seat)):
            continue
        if seat.bot:
            marches[seat_id] = [march.ended("caretaker") for march in sheet.marching]
            continue
        battles = {event.canton for _, event in head.dispatches if isinstance(event, BattleFought)}
        seen = view(sitting.world, seat.state.key)
        marches[seat_id] = list(march_on(seen, seat.command, sheet.marching, battles))
    return marches
