from datetime import datetime

from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign_site.journal.models import Turn
from campaign_site.turns.closing import close_if_due, runs_out_after
from campaign_site.turns.failures import count_failure
from campaign_site.turns.models import Watch, patience
from campaign_site.waking import wake

# The most closings in the queue at once, however many turns are due.
WINDOW = 100
# A worker is killed after this many seconds at one closing.
TIME_LIMIT = 120

# A turn's id, and how often it has failed to close.
Attempt = tuple[int, int]

# The turns that this process is closing, by the thread's own token.
_in_hand: dict[int, object] = {}


@shared_task
def sweep() -> None:
    now = timezone.now()
    due = _due(now)
    more = due[WINDOW:].exists()
    if settings.REDIS_URL:
        attempts = _lease(due, now)
    else:
        attempts = list(due.values_list("pk", "failures")[:WINDOW])
    for attempt in attempts:
        # Celery calls the errback even when the worker's process has died.
        close_turn.apply_async(
            attempt, expires=settings.PATIENCE_SECONDS, link_error=note_failure.si(*attempt)
        )
    if attempts and more:
        wake(sweep)


def _due(now: datetime) -> QuerySet[Turn]:
    """Longest overdue first, less those that wait for a retry or for an outage to be made good."""
    watch, _ = Watch.objects.update_or_create({"swept": now}, pk=Watch.ONLY)
    due = Turn.objects.filter(due__lte=now).exclude(retry__gt=now).order_by("due")
    return due.exclude(runs_out_after(since)) if (since := watch.down_since(now)) else due


@transaction.atomic
def _lease(due: QuerySet[Turn], now: datetime) -> list[Attempt]:
    """A turn is queued again only once its last task has expired, or been lost with Redis."""
    lapsed = now - patience()
    room = max(0, WINDOW - due.filter(queued__gt=lapsed).count())
    # One that is skipped waits for the next sweep. The closing itself never skips.
    free = due.exclude(queued__gt=lapsed).select_for_update(skip_locked=True, no_key=True)
    attempts = list(free.values_list("pk", "failures")[:room])
    Turn.objects.filter(pk__in=[pk for pk, _ in attempts]).update(queued=now)
    return attempts


@shared_task(time_limit=TIME_LIMIT)
def close_turn(turn_id: int, failures: int) -> None:
    token = object()
    if _in_hand.setdefault(turn_id, token) is not token:
        return
    try:
        close_if_due(turn_id)
    except Exception as error:
        error.add_note(f"While closing the turn whose id is {turn_id}.")
        raise
    finally:
        del _in_hand[turn_id]


@shared_task
def note_failure(turn_id: int, earlier: int) -> None:
    count_failure(turn_id, earlier)
