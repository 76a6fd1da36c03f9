"""When a turn closes. Callers hold the campaign's lock."""

from datetime import timedelta
from typing import Any

from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.sitting import Sitting
from campaign_site.orders.desk import Desk
from campaign_site.orders.sheets import Sheets, read_sheets, set_ready
from campaign_site.turns.attendance import all_ready
from campaign_site.turns.opening import tell
from campaign_site.turns.tasks import sweep
from campaign_site.waking import wake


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
    turn.change(due=due, **changes)


def begin(sitting: Sitting) -> None:
    campaign, now = sitting.campaign, timezone.now()
    campaign.status = Campaign.Status.RUNNING
    campaign.save(update_fields=["status"])
    rewind(
        sitting, opened=now, deadline=now + campaign.turn_length if campaign.turn_length else None
    )
    tell(sitting, "started")


def declare_ready(desk: Desk, turn_id: int, ready: bool) -> None:
    desk.check_turn(turn_id)
    set_ready([desk.sheet], ready)
    rewind(desk.visit.sitting, desk.sheets)


def _check_running(sitting: Sitting) -> None:
    if not sitting.campaign.is_running:
        raise RefusedError("The campaign is not running.")


def close_now(sitting: Sitting) -> None:
    """Brings the deadline to this moment, so that nothing a player does can put it off."""
    _check_running(sitting)
    rewind(sitting, paused=None, deadline=timezone.now())
    wake(sweep)


def extend(sitting: Sitting, by: timedelta) -> None:
    _check_running(sitting)
    turn = sitting.turn
    if not turn.deadline:
        raise RefusedError("This turn has no deadline to extend.")
    rewind(sitting, deadline=max(turn.deadline, turn.paused or timezone.now()) + by)


def pause(sitting: Sitting) -> None:
    _check_running(sitting)
    if sitting.turn.paused:
        raise RefusedError("The campaign is paused already.")
    rewind(sitting, paused=timezone.now())


def resume(sitting: Sitting) -> None:
    """The turn gets back the time it had left."""
    turn = sitting.turn
    if not turn.paused:
        raise RefusedError("The campaign is not paused.")
    deadline = turn.deadline and turn.deadline + (timezone.now() - turn.paused)
    rewind(sitting, paused=None, deadline=deadline)
