"""Keeping each webhook up to date, within Discord's limits. Posting is at least once."""

import logging
from datetime import timedelta
from http import HTTPStatus

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from campaign_site.heralds import discord
from campaign_site.heralds.bulletins import Bulletin
from campaign_site.heralds.models import Webhook
from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.notices.tasks import MOST_ATTEMPTS, wait_after
from campaign_site.rulings.models import Ruling

logger = logging.getLogger(__name__)

GONE = "Discord no longer knows this webhook: it has been deleted, or its address was mistyped."
FAULTS: dict[int, str] = {
    HTTPStatus.BAD_REQUEST: "Discord refused a post. A forum channel needs a thread's address.",
    HTTPStatus.UNAUTHORIZED: GONE,
    HTTPStatus.FORBIDDEN: "Discord does not let this webhook post.",
    HTTPStatus.NOT_FOUND: GONE,
}
UNREACHED = "Discord could not be reached for four days."


def subscribe(sitting: Sitting, address: dict[str, str]) -> None:
    """Posts begin with the deadline as it stands, and tell nothing of the past."""
    campaign = sitting.campaign
    Webhook.objects.filter(campaign=campaign).delete()
    latest = Ruling.public_news().filter(campaign=campaign).order_by("pk").last()
    Webhook.objects.create(
        campaign=campaign,
        told_step=sitting.turn.head.number,
        told_ruling=latest.pk if latest else 0,
        **address,
    )


def behind() -> QuerySet[Webhook]:
    """Those that may have something to hear, and may be called now."""
    same = Turn.objects.filter(campaign=OuterRef("campaign"), closed=None, pulse=OuterRef("pulse"))
    announced = Ruling.public_news().filter(
        campaign=OuterRef("campaign"), pk__gt=OuterRef("told_ruling")
    )
    live = Webhook.objects.filter(fault="", not_before__lte=timezone.now())
    return live.filter(~Exists(same) | Exists(announced)).order_by("not_before")


def catch_up(webhook_id: int) -> None:
    """Posts one message at most."""
    if not (webhook := behind().filter(pk=webhook_id).first()):
        return
    row = Webhook.objects.filter(pk=webhook_id)
    # The next attempt is set first, so that rival workers pass over it and a crash retries it.
    retry = timezone.now() + wait_after(webhook.failures)
    if not row.filter(not_before=webhook.not_before).update(not_before=retry):
        return
    sitting = Sitting(Sitting.open_turns().get(campaign=webhook.campaign_id))
    if sitting.turn.is_due:
        # It is about to close, and that will be the news.
        row.update(pulse=sitting.turn.pulse, not_before=timezone.now())
        return
    bulletin = Bulletin(webhook, sitting)
    told: dict[str, object]
    if webhook.unsent and not bulletin.is_correction:
        messages, told = webhook.unsent, {}
    else:
        messages = bulletin.messages()
        told = bulletin.told | {"pulse": "" if messages[1:] else sitting.turn.pulse}
    if not messages:
        row.update(**told, not_before=timezone.now())
        return
    answer = discord.post(webhook, messages[0])
    _settle(webhook, answer, told | {"unsent": messages[1:]})


def _settle(webhook: Webhook, answer: discord.Answer, told: dict[str, object]) -> None:
    now, row = timezone.now(), Webhook.objects.filter(pk=webhook.pk)
    until = now + timedelta(seconds=answer.wait)
    if 200 <= answer.status < 300:
        row.update(**told, posted=now, failures=0, not_before=until)
    elif answer.status == HTTPStatus.TOO_MANY_REQUESTS:
        row.update(not_before=until)
    else:
        logger.warning("Discord answered %s for campaign %s", answer.status, webhook.campaign_id)
        given_up = UNREACHED if webhook.failures + 1 >= MOST_ATTEMPTS else ""
        row.update(failures=webhook.failures + 1, fault=FAULTS.get(answer.status, given_up))
    if answer.wait:
        # Campaigns that share a webhook share its limit.
        limited = Webhook.objects.filter(not_before__lt=until)
        if not answer.is_global:
            limited = limited.filter(discord_id=webhook.discord_id)
        limited.update(not_before=until)
