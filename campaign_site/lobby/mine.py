"""A player's campaigns, most urgent first."""

from typing import NamedTuple

from django.db.models import Q

from campaign_site.campaigns.models import Campaign
from campaign_site.cantons.liveries import Livery
from campaign_site.journal.models import Turn
from campaign_site.orders.models import Sheet
from campaign_site.players.models import Player


class Row(NamedTuple):
    campaign: Campaign
    turn: Turn
    # None for an umpire with no seat.
    sheet: Sheet | None

    @property
    def livery(self) -> Livery | None:
        state = self.sheet.seat.state if self.sheet else None
        return Livery(state.name, state.colour, state.emblem, 0) if state else None

    @property
    def is_waiting(self) -> bool:
        return self.campaign.is_running and bool(self.sheet and not self.sheet.ready)


def campaigns_of(player: Player) -> list[Row]:
    seated = Sheet.objects.filter(seat__player=player, turn__closed=None).select_related(
        "seat__state"
    )
    sheets = {sheet.turn_id: sheet for sheet in seated}
    turns = (
        Turn.objects.filter(Q(pk__in=sheets) | Q(campaign__in=player.umpired.all(), closed=None))
        .select_related("campaign")
        .defer("campaign__briefing_json")
        .order_by("-opened")
    )
    rows = [Row(turn.campaign, turn, sheets.get(turn.pk)) for turn in turns]
    return sorted(
        rows,
        key=lambda row: (
            row.campaign.is_over,
            not row.is_waiting,
            row.turn.due.timestamp() if row.turn.due else float("inf"),
        ),
    )
