"""A closing that fails is tried again, and then set aside so that someone can look at it."""

import logging
from datetime import timedelta

from django.utils import timezone

from campaign_site.installation import COMMAND
from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import Sitting, locked
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue
from campaign_site.players.models import Player
from campaign_site.rulings.log import proclaim

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=10)


def count_failure(turn_id: int, earlier: int) -> None:
    """Counts once however often it is reported. It opens no snapshot, which may be the fault."""
    failed = Turn.objects.filter(pk=turn_id, failures=earlier, due__lte=timezone.now())
    if not (slug := failed.values_list("campaign__slug", flat=True).first()):
        return
    with locked(slug) as sitting:
        if not failed.exists():
            return
        retry = timezone.now() + FIRST_WAIT * 3**earlier
        sitting.turn.change(failures=earlier + 1, retry=retry, queued=None)
        if sitting.turn.is_set_aside:
            _set_aside(sitting)


def _set_aside(sitting: Sitting) -> None:
    campaign, turn = sitting.campaign, sitting.turn
    turn.change(paused=timezone.now(), due=None)
    reason = (
        "The site met a fault each time it tried. Every saved order is kept, and the clock is "
        "stopped until the umpire or the site's operator has it try again."
    )
    summary = f"Turn {turn.number} could not be closed."
    proclaim(sitting, "the clock", summary, reason, turn.deadline)
    about = {"name": campaign.name, "slug": campaign.slug, "turn": turn.number}
    queue(Notice(kind="set_aside", player=operator, about=about) for operator in Player.operators())
    logger.error(
        "Campaign %s is set aside. `%s manage retry` tries it again.", campaign.slug, COMMAND
    )
