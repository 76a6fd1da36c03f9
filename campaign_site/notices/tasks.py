"""Delivery: at least once, and one bad address holds up nobody."""

import logging
from contextlib import suppress
from datetime import timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from celery import shared_task
from django.core.mail import get_connection
from django.core.mail.backends.base import BaseEmailBackend
from django.core.mail.message import sanitize_address
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from campaign_site.notices.letters import Letter, compose
from campaign_site.notices.models import Notice
from campaign_site.notices.sorting import Parcel, Reader, Series
from campaign_site.notices.wrapping import wrap

logger = logging.getLogger(__name__)

BATCH = 100
FIRST_WAIT = timedelta(minutes=2)
LONGEST_WAIT = timedelta(hours=1)
# About four days, as RFC 5321 section 4.5.4.1 advises.
MOST_ATTEMPTS = 100
# The site has not signed in to its mail server (RFC 4954), which is no fault of the address.
NOT_SIGNED_IN = 530


class BadAddressError(ValueError):
    pass


@shared_task
def deliver() -> None:
    pressing_first = F("expires").asc(nulls_last=True)
    waiting = Notice.objects.select_related("player").order_by(pressing_first, "due", "pk")
    while batch := list(waiting.filter(due__lte=timezone.now())[:BATCH]):
        connection = get_connection()
        try:
            for notice in {(n.player_id, n.address): n for n in batch}.values():
                reader = Reader(notice)
                for parcel in reader.sort():
                    # Before the claim, so that an outage uses up no attempts.
                    if not _open(connection):
                        return
                    if _claim(parcel):
                        _send(parcel, reader, connection)
        finally:
            _close(connection)


def wait_after(failures: int) -> timedelta:
    return min(FIRST_WAIT * (1 << min(failures, 10)), LONGEST_WAIT)


def _open(connection: BaseEmailBackend) -> bool:
    try:
        connection.open()
    except OSError as error:
        logger.warning("The mail server cannot be reached: %s", error)
        return False
    return True


def _close(connection: BaseEmailBackend) -> None:
    with suppress(OSError):
        connection.close()


@transaction.atomic
def _claim(parcel: Parcel) -> bool:
    """Sets the next attempt first, so that rival workers pass over it and a crash retries it."""
    notices = sorted((n for series in parcel.contents for n in series), key=lambda n: n.pk)
    retry = timezone.now() + wait_after(min(notice.attempts for notice in notices))
    for notice in notices:
        unclaimed = Notice.objects.filter(pk=notice.pk, attempts=notice.attempts, due=notice.due)
        notice.attempts += 1
        notice.due = retry if notice.attempts < MOST_ATTEMPTS else None
        if not unclaimed.update(attempts=notice.attempts, due=notice.due):
            transaction.set_rollback(True)
            return False
    return True


def _rows(*contents: Series) -> QuerySet[Notice]:
    return Notice.objects.filter(pk__in=[notice.pk for series in contents for notice in series])


def _word(series: Series) -> Letter | None:
    """One that cannot be worded is left for its next attempt, and the rest of its mail goes."""
    *earlier, notice = series
    if earlier:
        notice.about["earlier"] = [each.about for each in earlier]
    try:
        letter = compose(notice)
    except Exception as error:
        logger.exception("Notice %s could not be worded", notice.pk)
        _rows(series).update(error=repr(error)[:300])
        return None
    if not letter:
        # Unless it has been given a new time meanwhile.
        _rows(series).filter(due=notice.due).update(due=None, about={}, error="")
    return letter


def _send(parcel: Parcel, reader: Reader, connection: BaseEmailBackend) -> None:
    worded = [(series, letter) for series in parcel.contents if (letter := _word(series))]
    if not worded:
        return
    parcel = parcel._replace(contents=[series for series, _ in worded])
    letters, rows = [letter for _, letter in worded], _rows(*parcel.contents)
    try:
        _check(reader.address)
        subscription = reader.subscription(parcel)
        mail = wrap(letters, reader.address, subscription, is_digest=parcel.is_digest)
        connection.send_messages([mail])
    except Exception as error:
        logger.warning("Notice %s was not sent: %s", parcel.contents[0][0].pk, type(error).__name__)
        rows.update(error=repr(error)[:300])
        if _is_final(error):
            rows.update(due=None, about={})
        # Whatever state the server was left in, the next mail starts afresh.
        _close(connection)
    else:
        # `about` may hold a sign-in code.
        rows.update(due=None, sent=timezone.now(), about={}, error="")


def _check(address: str) -> None:
    if not address.rpartition("@")[0].isascii():
        raise BadAddressError("Django's SMTP backend cannot write a mailbox that is not ASCII")
    try:
        sanitize_address(address, "utf-8")
    except ValueError as error:
        raise BadAddressError(str(error)) from None


def _is_final(error: Exception) -> bool:
    """Whether this address or this mail is refused for good. A refused sender is retried."""
    if isinstance(error, SMTPRecipientsRefused):
        return all(code >= 500 and code != NOT_SIGNED_IN for code, _ in error.recipients.values())
    if isinstance(error, SMTPDataError):
        return error.smtp_code >= 500
    return isinstance(error, BadAddressError)
