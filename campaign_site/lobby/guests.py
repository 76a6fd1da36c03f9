"""Play now: a solo campaign with no sign-up."""

from django.db import transaction

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.sitting import Sitting
from campaign_site.lobby.founding import assign, found, start
from campaign_site.players.models import Player
from rules.briefings import SHIPPED


@transaction.atomic
def solo_campaign(player: Player) -> Campaign:
    briefing = SHIPPED["europe-1805"].build(6, "")
    campaign = found(briefing, player, name=briefing.name, turn_length=None, solo=True)
    sitting = Sitting.of(campaign.slug)
    assign(sitting, sitting.seats[0].pk, player)
    start(sitting)
    return campaign
