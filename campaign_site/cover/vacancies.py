"""The lobby's list of seats that want a substitute."""

from django.db.models import Exists, OuterRef

from campaign_site.players.models import Player
from campaign_site.umpire.models import Insider, Summons

MOST_LISTED = 30


def vacancies_for(player: Player) -> list[Summons]:
    """None in a campaign that they are in, or where they have seen more than that state has."""
    if player.is_guest:
        return []
    knows_more = Insider.objects.filter(campaign=OuterRef("campaign"), player=player).exclude(
        state__isnull=False, state=OuterRef("seat__state")
    )
    return list(
        Summons.live()
        .filter(~Exists(knows_more), listed=True)
        .exclude(campaign__seats__player=player)
        .exclude(campaign__umpires=player)
        .select_related("campaign", "seat__state")
        .defer("campaign__briefing_json")
        .order_by("-pk")[:MOST_LISTED]
    )
