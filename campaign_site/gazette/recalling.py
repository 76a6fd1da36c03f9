"""The annals as they stood when a turn opened, without reading the journal from its start."""

from itertools import groupby

import msgspec

from campaign_site.campaigns.refusals import StaleError
from campaign_site.gazette.annals import Annals
from campaign_site.gazette.models import Recollection
from campaign_site.journal.models import Step
from campaign_site.journal.sitting import Sitting
from campaign_site.prepared import Blank, Prepared
from rules.world.play import witnessed

_latest_by = Prepared(
    Recollection.objects.filter(step__campaign=Blank(), step__live=True, step__number__lte=Blank(1))
    .order_by("-step__number")
    .values_list("step", "step__number", "annals")[:1]
)


def annals_after(sitting: Sitting, closing: Step) -> Annals:
    """Whoever first reads an issue enters the turns since the last that anyone read."""
    if kept := _latest_by(sitting.campaign.pk, closing.number):
        reached, number, written = kept[0]
        annals = msgspec.json.decode(written, type=Annals)
    else:
        opening = sitting.live_steps.get(number=0)
        reached, number, annals = opening.pk, 0, Annals.opening(sitting.world_after(opening))
    if reached == closing.pk:
        return annals
    unread = sitting.live_steps.filter(number__gt=number, number__lte=closing.number)
    steps = list(unread.defer("input", "snapshot"))
    if [step.parent_id for step in steps] + [closing.pk] != [reached] + [step.pk for step in steps]:
        raise StaleError("The umpire has just undone a step. Please open the page again.")
    Recollection.objects.bulk_create(_entering(annals, steps), ignore_conflicts=True)
    return annals


def _entering(annals: Annals, steps: list[Step]) -> list[Recollection]:
    recollections = []
    for turn, group in groupby(steps, lambda step: step.turn):
        taken = list(group)
        events = witnessed((each for step in taken for each in step.dispatches), None)
        annals.enter(turn, events, taken[-1].points)
        recollections.append(Recollection(step=taken[-1], annals=msgspec.json.encode(annals)))
    return recollections
