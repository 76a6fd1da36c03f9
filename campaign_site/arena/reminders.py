"""When a leisurely game writes to its players. The words are chosen as the mail is sent."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from campaign_site.arena.models import Chair, Company, Game
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue

# Someone who is at the page has moved by then, and gets no mail.
GRACE = timedelta(minutes=10)
LEAST_GAP = timedelta(hours=4)


def remind(game: Game, chairs: list[Chair]) -> None:
    if game.company != Company.LEISURE:
        return
    now = timezone.now()
    topics = {f"arena/{chair.pk}": chair for chair in chairs}
    recent = Notice.objects.filter(Q(due__isnull=False) | Q(sent__gt=now - LEAST_GAP))
    due = dict.fromkeys(topics, now + GRACE)
    for notice in recent.filter(topic__in=topics):
        if notice.due:
            due.pop(notice.topic, None)
        elif notice.sent and notice.topic in due:
            due[notice.topic] = max(due[notice.topic], notice.sent + LEAST_GAP)
    queue(
        Notice(
            kind="arena", player=topics[topic].player, about={"game": game.pk}, topic=topic, due=at
        )
        for topic, at in due.items()
    )
