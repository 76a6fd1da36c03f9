import logging

from celery import shared_task

from campaign_site.heralds.posting import behind, catch_up
from campaign_site.heralds.reminders import BATCH, plan, unplanned

logger = logging.getLogger(__name__)


@shared_task
def plan_reminders() -> None:
    turns = list(unplanned().values_list("pk", flat=True))
    for start in range(0, len(turns), BATCH):
        plan(turns[start : start + BATCH])


@shared_task
def post_news() -> None:
    for webhook_id in list(behind().values_list("pk", flat=True)):
        try:
            catch_up(webhook_id)
        except Exception:
            logger.exception("The news for webhook %s could not be posted", webhook_id)
