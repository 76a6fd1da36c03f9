"""Keeping each player's record of turns kept and missed. Callers hold the campaign's lock."""

from collections import Counter, defaultdict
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


def tally(campaign: Campaign, *rolls: Roll, by: int = 1) -> None:
    # For "kept" and for "missed", how often each player is on the rolls.
    named: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for roll in rolls:
        for count, players in roll.items():
            named[count].update(players)
    counts = {count: F(count) + _by_player(times, by) for count, times in named.items() if times}
    if counts and not campaign.solo:
        campaign.tenures.update(**counts)


def _by_player(times: Counter[int], by: int) -> Case:
    alike = {n: [player for player in times if times[player] == n] for n in set(times.values())}
    return Case(*(When(player__in=players, then=n * by) for n, players in alike.items()), default=0)


def take_back(campaign: Campaign, number: int) -> None:
    """After an undo to this turn, it and those after it were neither kept nor missed."""
    turns = campaign.turns.filter(number__gte=number)
    tally(campaign, *turns.values_list("roll", flat=True), by=-1)
    turns.update(roll={})
