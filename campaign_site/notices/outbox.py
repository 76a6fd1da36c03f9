from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaign_site.notices.models import Notice
from campaign_site.notices.tasks import deliver
from campaign_site.players.models import Player
from campaign_site.waking import wake


def queue(notices: Iterable[Notice]) -> None:
    if Notice.objects.bulk_create(notice for notice in notices if notice.recipient):
        # Or in a rush every closing would be followed by a task that finds delivery under way.
        wake(deliver, spacing=1)


def queue_sparingly(notices: Iterable[Notice], grace: timedelta, rest: timedelta) -> None:
    """Each reader has one waiting on a topic at most. It goes after `grace`, and no sooner than
    `rest` after the last."""
    now, fresh = timezone.now(), {(each.player_id, each.topic): each for each in notices}
    for notice in fresh.values():
        notice.due = now + grace
    recent = Notice.objects.filter(Q(due__isnull=False) | Q(sent__gt=now - rest))
    for earlier in recent.filter(topic__in={topic for _, topic in fresh}).order_by("sent"):
        key = earlier.player_id, earlier.topic
        if earlier.due:
            fresh.pop(key, None)
        elif earlier.sent and key in fresh:
            fresh[key].due = max(now + grace, earlier.sent + rest)
    queue(fresh.values())


def cancel(topics: Iterable[str]) -> None:
    Notice.objects.filter(topic__in=topics, due__isnull=False).update(due=None)


def release(player: Player) -> None:
    """Has what was held back for a player sorted afresh, now that their wishes have changed."""
    held = Notice.objects.filter(player=player, held=True, due__isnull=False)
    if held.update(held=False, due=timezone.now()):
        wake(deliver)
