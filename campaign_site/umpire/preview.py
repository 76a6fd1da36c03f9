"""The turn as it might close now, with nothing kept."""

from django.db import transaction

from campaign_site.campaigns.models import new_secret
from campaign_site.journal.sitting import Sitting
from campaign_site.orders.sheets import read_sheets
from campaign_site.reports.turns import Course
from campaign_site.turns.closing import closing_step, think
from rules import apply
from rules.dice import Dice


def foresee(slug: str) -> Course:
    # A sitting of its own, so that neither dice, bots nor hooks can reach the real seed.
    scratch = Sitting.of(slug)
    scratch.campaign.seed = new_secret()
    thoughts = think(scratch)
    with transaction.atomic():
        closing = closing_step(scratch, read_sheets(scratch), thoughts)
        # A hook may note that a closing has passed.
        transaction.set_rollback(True)
    world = scratch.world
    return Course(world, *apply(world, closing, Dice(scratch.campaign.seed, world.turn)))
