from collections.abc import Iterable

from django.utils import timezone

from campaign_site.notices.models import Notice
from campaign_site.notices.tasks import deliver
from campaign_site.players.models import Player
from campaign_site.waking import wake


def queue(notices: Iterable[Notice]) -> None:
    if Notice.objects.bulk_create(notice for notice in notices if notice.recipient):
        wake(deliver)


def cancel(topics: Iterable[str]) -> None:
    Notice.objects.filter(topic__in=topics, due__isnull=False).update(due=None)


def release(player: Player) -> None:
    """Has what was held back for a player sorted afresh, now that their wishes have changed."""
    held = Notice.objects.filter(player=player, held=True, due__isnull=False)
    if held.update(held=False, due=timezone.now()):
        wake(deliver)
