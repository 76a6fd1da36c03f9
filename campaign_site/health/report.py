"""The site's health, in figures that name no campaign and no player."""

from datetime import datetime, timedelta

from django.db.models import Count, Max, Min, Q
from django.utils import timezone

from campaign_site.campaigns.schedule import PUNCTUAL
from campaign_site.journal.models import Turn
from campaign_site.notices.models import Notice
from campaign_site.turns.models import Watch, patience

LATE_MAIL = timedelta(minutes=15)
# Mail has failed for so many people, so many times each, that their mailboxes are not the cause.
MANY = 3

SET_ASIDE = Turn.objects.filter(closed=None, failures__gte=Turn.MOST_FAILURES)


def report() -> dict[str, object]:
    now = timezone.now()
    swept = Watch.objects.values_list("swept", flat=True).first()
    overdue = Turn.objects.filter(due__lte=now).aggregate(since=Min("due"))["since"]
    backlog = Notice.objects.filter(Q(due__lte=now) | Q(attempts__gt=0), due__isnull=False)
    mail = backlog.aggregate(
        all=Count("pk"), since=Min("due", filter=Q(due__lte=now)), tries=Max("attempts", default=0)
    )
    failing = backlog.filter(attempts__gte=MANY).values("player", "address").distinct()
    waiting, refused = mail["since"], failing.count() if mail["tries"] >= MANY else 0
    set_aside = SET_ASIDE.count()
    problems = {
        "No sweep has run lately.": not swept or now - swept > patience(),
        "A turn is overdue.": overdue and now - overdue > PUNCTUAL,
        "A campaign is set aside.": set_aside,
        "Mail is not going out.": (waiting and now - waiting > LATE_MAIL) or refused >= MANY,
    }
    return {
        "problems": [problem for problem, holds in problems.items() if holds],
        "last_sweep": swept,
        "most_overdue_turn_seconds": _age(overdue, now),
        "set_aside": set_aside,
        "mail_backlog": mail["all"],
        "most_overdue_mail_seconds": _age(waiting, now),
    }


def _age(since: datetime | None, now: datetime) -> int:
    return int((now - (since or now)).total_seconds())
