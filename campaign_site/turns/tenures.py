"""Keeping each player's record of turns kept and missed. Callers hold the campaign's lock."""

from collections.abc import Iterable

from django.db.models import Case, F, When
from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.states.models import Seat, Tenure

# The ids of the players who "kept" a turn, and of those who "missed" it.
Roll = dict[str, list[int]]


def begin_tenures(campaign: Campaign, seats: Iterable[Seat]) -> None:
    """One who comes back takes up their old record."""
    Tenure.objects.bulk_create(
        (
            Tenure(campaign=campaign, seat=seat, player_id=seat.player_id)
            for seat in seats
            if seat.player_id and not campaign.solo
        ),
        update_conflicts=True,
        unique_fields=["campaign", "player"],
        update_fields=["seat", "ended"],
    )


def end_tenure(seat: Seat) -> None:
    seat.tenures.filter(ended=None).update(ended=timezone.now())


def tally(campaign: Campaign, roll: Roll, by: int = 1) -> None:
    if any(roll.values()) and not campaign.solo:
        counts = {
            count: F(count) + Case(When(player__in=players, then=by), default=0)
            for count, players in roll.items()
            if players
        }
        campaign.tenures.update(**counts)


def take_back(campaign: Campaign, number: int) -> None:
    """After an undo to this turn, it and those after it were neither kept nor missed."""
    turns = campaign.turns.filter(number__gte=number)
    for roll in turns.values_list("roll", flat=True):
        tally(campaign, roll, -1)
    turns.update(roll={})
