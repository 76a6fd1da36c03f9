from celery import shared_task
from django.utils import timezone

from campaign_site.journal.models import Turn
from campaign_site.turns.closing import close_if_due


@shared_task
def sweep() -> None:
    due = Turn.objects.filter(due__lte=timezone.now()).order_by("due")
    for turn_id in due.values_list("pk", flat=True):
        close_turn.delay(turn_id)


@shared_task
def close_turn(turn_id: int) -> None:
    close_if_due(turn_id)
