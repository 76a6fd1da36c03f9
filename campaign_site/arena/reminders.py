"""When a leisurely game writes to its players. The words are chosen as the mail is sent."""

from datetime import timedelta

from campaign_site.arena.models import Chair, Company, Game
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue_sparingly

# Someone who is at the page has moved by then, and gets no mail.
GRACE = timedelta(minutes=10)
LEAST_GAP = timedelta(hours=4)


def remind(game: Game, chairs: list[Chair]) -> None:
    if game.company != Company.LEISURE:
        return
    notices = (
        Notice(
            kind="arena", player=chair.player, about={"game": game.pk}, topic=f"arena/{chair.pk}"
        )
        for chair in chairs
    )
    queue_sparingly(notices, GRACE, LEAST_GAP)
