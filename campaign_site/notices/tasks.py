"""Delivery: at least once, and one bad address holds up nobody."""

import logging
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPRecipientsRefused

from celery import shared_task
from django.core.mail import EmailMultiAlternatives, get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from campaign_site.notices.letters import Letter, compose
from campaign_site.notices.models import Notice

logger = logging.getLogger(__name__)

BATCH = 100
FIRST_WAIT = timedelta(minutes=2)
LONGEST_WAIT = timedelta(hours=1)
# About four days, as RFC 5321 section 4.5.4.1 advises.
MOST_ATTEMPTS = 100


@shared_task
def deliver() -> None:
    waiting = Notice.objects.select_related("player").order_by("due")
    while batch := list(waiting.filter(due__lte=timezone.now())[:BATCH]):
        connection = get_connection()
        try:
            connection.open()
        except OSError as error:
            logger.warning("The mail server cannot be reached: %s", error)
            return
        try:
            if not all(_send(notice, connection) for notice in batch if _claim(notice)):
                return
        finally:
            with suppress(OSError):
                connection.close()


def _claim(notice: Notice) -> bool:
    """Sets the next attempt first, so that rival workers pass over it and a crash retries it."""
    wait = min(FIRST_WAIT * 2 ** min(notice.attempts, 10), LONGEST_WAIT)
    due = timezone.now() + wait if notice.attempts + 1 < MOST_ATTEMPTS else None
    unclaimed = Notice.objects.filter(pk=notice.pk, attempts=notice.attempts, due__isnull=False)
    return bool(unclaimed.update(attempts=notice.attempts + 1, due=due))


def _send(notice: Notice, connection: BaseEmailBackend) -> bool:
    """False if the connection may be broken, so that the rest keep their attempts."""
    row = Notice.objects.filter(pk=notice.pk)
    try:
        letter = compose(notice) if notice.recipient else None
        if letter:
            connection.send_messages([_message(letter, notice.recipient)])
    except Exception as error:
        logger.warning("Notice %s was not sent: %r", notice.pk, error)
        row.update(error=repr(error)[:300])
        if _is_final(error):
            row.update(due=None, about={})
            return True
        return not isinstance(error, OSError)
    # `about` may hold a sign-in code.
    row.update(due=None, sent=timezone.now() if letter else None, about={}, error="")
    return True


def _is_final(error: Exception) -> bool:
    refused = error.recipients.values() if isinstance(error, SMTPRecipientsRefused) else ()
    return any(code >= 500 for code, _ in refused)


def _message(letter: Letter, recipient: str) -> EmailMultiAlternatives:
    subject = " ".join(letter.subject.split())
    headers = {"Auto-Submitted": "auto-generated"}
    message = EmailMultiAlternatives(subject, letter.text, to=[recipient], headers=headers)
    if letter.html:
        message.attach_alternative(letter.html, "text/html")
    return message
