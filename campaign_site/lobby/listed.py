"""What a player with an account may join: campaigns open to all, and seats that are vacant."""

from datetime import datetime

from django.db.models import Exists, F, Func, OuterRef, QuerySet

from campaign_site.campaigns.models import Campaign
from campaign_site.prepared import Blank
from campaign_site.states.models import Seat
from campaign_site.umpire.models import Insider, Summons

_PACE = ("name", "turn_length", "timetable")


def open_to(player: int | Blank) -> QuerySet[Campaign]:
    # With a join and GROUP BY, the seats of every campaign would be counted to show a few.
    open_seats = Seat.objects.filter(campaign=OuterRef("pk"), player=None, member="").order_by()
    return (
        Campaign.objects.filter(listed=True, status=Campaign.Status.GATHERING)
        .exclude(pk__in=Campaign.ids_of(player))
        .annotate(open_seats=open_seats.values(count=Func(F("pk"), function="COUNT")))
        .only("invitation", *_PACE)
        .order_by("-founded", "-pk")
    )


def vacancies_for(player: int | Blank, now: datetime | Blank) -> QuerySet[Summons]:
    """None in a campaign that they are in, or where they have seen more than that state has."""
    knows_more = Insider.objects.filter(campaign=OuterRef("campaign"), player=player).exclude(
        state__isnull=False, state=OuterRef("seat__state")
    )
    of_campaign = (f"campaign__{field}" for field in ("slug", *_PACE))
    return (
        Summons.live(now)
        .filter(~Exists(knows_more), listed=True)
        .exclude(campaign__in=Campaign.ids_of(player))
        .select_related("campaign", "seat__state")
        .only("token", "seat__title", "seat__state__name", *of_campaign)
        .order_by("-pk")
    )
