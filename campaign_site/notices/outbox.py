from collections.abc import Iterable

from campaign_site.notices.models import Notice
from campaign_site.notices.tasks import deliver
from campaign_site.waking import wake


def queue(notices: Iterable[Notice]) -> None:
    if Notice.objects.bulk_create(notice for notice in notices if notice.recipient):
        wake(deliver)


def cancel(topics: Iterable[str]) -> None:
    Notice.objects.filter(topic__in=topics, due__isnull=False).update(due=None)
