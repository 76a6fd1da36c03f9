"""An outage is a time when no order could be saved, so it is the web processes that keep watch.

Late workers, a lost Redis or a long queue only delay a closing, and move no deadline.
"""

import logging
from datetime import datetime

from django.db import OperationalError, transaction
from django.utils import timezone

from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import Sitting, locked
from campaign_site.reports.templatetags.wording import duration
from campaign_site.rulings.log import proclaim
from campaign_site.turns.clock import rewind
from campaign_site.turns.closing import runs_out_after
from campaign_site.turns.models import Watch

logger = logging.getLogger(__name__)


def keep_watch() -> None:
    watch = _sign_on()
    if not (watch.lost and watch.regained):
        return
    lost, regained = watch.lost, watch.regained
    # To move a deadline revises it, so rival processes and a restart move none twice.
    exposed = Turn.objects.filter(
        runs_out_after(lost), deadline__lt=regained + (regained - lost), revised__lt=regained
    )
    for slug in list(exposed.order_by("due").values_list("campaign__slug", flat=True)):
        try:
            with locked(slug) as sitting:
                if exposed.filter(pk=sitting.turn.pk).exists():
                    _make_good(sitting, lost, regained)
        except OperationalError:
            raise
        except Exception:
            logger.exception("The deadline of campaign %s could not be moved", slug)
        _sign_on()
    Watch.objects.filter(regained=regained).update(lost=None, regained=None)


@transaction.atomic
def _sign_on() -> Watch:
    watch, _ = Watch.objects.select_for_update().get_or_create(pk=Watch.ONLY)
    now = timezone.now()
    if watch.is_silent(now):
        watch.lost, watch.regained = watch.down_since(now), now
    watch.served = now
    watch.save()
    return watch


def _make_good(sitting: Sitting, lost: datetime, regained: datetime) -> None:
    """As if the clock had been paused, unless a shortest turn is left in any case."""
    turn, schedule = sitting.turn, sitting.campaign.schedule
    if not (old := turn.deadline) or old - regained >= schedule.shortest_turn:
        return
    rewind(sitting, deadline=schedule.resumed(max(lost, turn.revised), timezone.now(), old))
    reason = f"The site was down for {duration(regained - lost)}, so nobody could give orders."
    proclaim(sitting, "the clock", f"Turn {turn.number} has a new deadline.", reason, old)
