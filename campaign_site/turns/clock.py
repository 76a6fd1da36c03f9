"""When a turn closes. Callers hold the campaign's lock."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.campaigns.schedule import Schedule
from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.orders.desk import Desk
from campaign_site.orders.sheets import Sheets, read_sheets, set_ready
from campaign_site.rulings.log import proclaim
from campaign_site.turns.attendance import all_ready
from campaign_site.turns.closing import BY_HAND
from campaign_site.turns.opening import tell
from campaign_site.turns.tasks import sweep
from campaign_site.turns.tenures import begin_tenures
from campaign_site.waking import wake

Setting = Turn.Setting


def rewind(sitting: Sitting, sheets: Sheets | None = None, **changes: Any) -> None:
    """Saves changes to the turn, and sets when it is due from its deadline and who is ready."""
    turn = sitting.turn
    if changes.get("paused", turn.paused) or not sitting.campaign.is_running:
        due = None
    elif all_ready(sitting, sheets or read_sheets(sitting)):
        due = timezone.now()
        wake(sweep)
    else:
        due = changes.get("deadline", turn.deadline)
    if turn.is_set_aside and not changes.get("paused", turn.paused):
        changes |= {"failures": 0, "retry": None}
    turn.change(due=due, queued=None, **changes)


def begin(sitting: Sitting) -> None:
    campaign, now = sitting.campaign, timezone.now()
    campaign.status = Campaign.Status.RUNNING
    campaign.save(update_fields=["status"])
    rewind(sitting, opened=now, deadline=campaign.schedule.deadline(now))
    begin_tenures(campaign, sitting.seats)
    tell(sitting, "started")


def declare_ready(desk: Desk, turn_id: int, ready: bool) -> None:
    desk.check_turn(turn_id)
    set_ready([desk.sheet], ready)
    rewind(desk.visit.sitting, desk.sheets)


def _check_running(sitting: Sitting) -> None:
    if not sitting.campaign.is_running:
        raise RefusedError("The campaign is not running.")


def close_now(sitting: Sitting, setting: Setting = Setting.CLOSED) -> None:
    """Brings the deadline to this moment, so that nothing a player does can put it off."""
    _check_running(sitting)
    rewind(sitting, paused=None, deadline=timezone.now(), setting=setting)
    wake(sweep)


def extend(sitting: Sitting, by: timedelta) -> None:
    _check_running(sitting)
    turn = sitting.turn
    if not turn.deadline:
        raise RefusedError("This turn has no deadline to extend.")
    deadline = max(turn.deadline, turn.paused or timezone.now()) + by
    rewind(sitting, deadline=deadline, setting=_reopened(turn))


def _reopened(turn: Turn) -> str:
    """More time withdraws an order to close."""
    return Setting.PLAIN if turn.setting in BY_HAND else turn.setting


def pause(sitting: Sitting) -> None:
    _check_running(sitting)
    turn = sitting.turn
    if turn.paused:
        raise RefusedError("The campaign is paused already.")
    rewind(sitting, paused=timezone.now(), setting=_reopened(turn))


def resume(sitting: Sitting) -> None:
    turn, schedule, now = sitting.turn, sitting.campaign.schedule, timezone.now()
    if not turn.paused:
        raise RefusedError("The campaign is not paused.")
    deadline = turn.deadline and schedule.resumed(turn.paused, now, turn.deadline)
    setting = _reopened(turn)
    if setting == Setting.DESERTED:
        deadline, setting = deadline and schedule.full_turn(now, deadline), Setting.PLAIN
    rewind(sitting, paused=None, deadline=deadline, setting=setting)


def try_again(sitting: Sitting, by: str) -> None:
    """Starts the clock of a campaign that was set aside, with its deadline as it was."""
    if not sitting.turn.is_set_aside:
        raise RefusedError("The campaign is not set aside, so there is nothing to try again.")
    rewind(sitting, paused=None)
    summary = f"Closing turn {sitting.turn.number} is being tried again."
    proclaim(sitting, by, summary, "It had been set aside after a fault.", sitting.turn.deadline)
    wake(sweep)


def give_full_turn(sitting: Sitting) -> None:
    turn = sitting.turn
    if turn.setting == Setting.DESERTED:
        resume(sitting)
    elif turn.deadline:
        deadline = sitting.campaign.schedule.full_turn(turn.paused or timezone.now(), turn.deadline)
        rewind(sitting, deadline=deadline, setting=_reopened(turn))


def welcome_back(sitting: Sitting) -> None:
    """Someone is here, so a campaign that paused for want of players goes on."""
    if sitting.turn.setting == Setting.DESERTED:
        resume(sitting)
        proclaim(sitting, "the clock", "The campaign resumes.", "A player is back.", None)


def reschedule(sitting: Sitting, schedule: Schedule) -> None:
    sitting.campaign.set_schedule(schedule)
    turn = sitting.turn
    if not (schedule and sitting.campaign.is_running):
        deadline = None
    elif turn.deadline:
        deadline = schedule.adopted(turn.opened, turn.deadline)
    else:
        deadline = schedule.deadline(turn.paused or timezone.now())
    rewind(sitting, deadline=deadline, setting=_reopened(turn))
