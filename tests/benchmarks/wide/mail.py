"""Wording and sending one mail."""

from django.core import mail
from django.utils import timezone

from campaign_site.notices.models import Notice
from campaign_site.notices.tasks import deliver
from tests.benchmarks.wide.asking import Refused
from tests.benchmarks.wide.calls import Chore


def delivery():
    mail.outbox = []

    def job():
        deliver()
        if len(mail.outbox) != 1:
            raise Refused(f"sent {len(mail.outbox)} mails")
        mail.outbox[0].message().as_bytes()

    return job


def latest(kind, place=""):
    """The last notice of its kind that the scene has queued."""

    def prepare():
        waiting = Notice.objects.exclude(due=None)
        notice = waiting.filter(kind=kind).latest("pk")
        others = waiting.filter(due__lte=timezone.now()) | waiting.filter(player=notice.player)
        others.update(due=None)
        Notice.objects.filter(pk=notice.pk).update(due=timezone.now())
        return delivery()

    return Chore(f"mail {kind}", prepare, place)
