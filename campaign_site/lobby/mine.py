"""A player's campaigns, most urgent first."""

from enum import Enum
from typing import NamedTuple

import msgspec

from campaign_site.campaigns.models import Campaign
from campaign_site.cantons.liveries import Livery
from campaign_site.journal.models import Step, Turn
from campaign_site.orders.models import Sheet
from campaign_site.players.models import Player
from campaign_site.prepared import Blank, Prepared
from rules.world.ids import StateId
from rules.world.pieces import State


class Lot(Enum):
    """Where a player stands, most urgent first, each with its badge and the badge's tone."""

    ABSENT = "Your orders, or a caretaker plays", "bad"
    ORDERS = "Your orders", "warn"
    UMPIRING = "Umpiring", ""
    READY = "Ready", "good"
    GATHERING = "Not begun", ""
    PAUSED = "Paused", ""
    AWAY = "On holiday", ""
    OUT = "Out", ""
    RESIGNED = "Resigned", ""
    OVER = "Over", ""

    def __init__(self, badge: str, tone: str) -> None:
        self.badge, self.tone = badge, tone


_RANKS = {lot: rank for rank, lot in enumerate(Lot)}


class Row(NamedTuple):
    campaign: Campaign
    turn: Turn
    # None for an umpire with no seat.
    sheet: Sheet | None
    lot: Lot

    @property
    def livery(self) -> Livery | None:
        state = self.sheet.seat.state if self.sheet else None
        return Livery(state.name, state.colour, state.emblem, 0) if state else None

    @property
    def urgency(self) -> tuple[int, float]:
        """Of all that wait for orders, absent or not, the nearest deadline comes first."""
        lot = Lot.ORDERS if self.lot is Lot.ABSENT else self.lot
        return _RANKS[lot], self.turn.due.timestamp() if self.turn.due else float("inf")


class _Roll(msgspec.Struct):
    """The public part of a snapshot that says who is still in play."""

    states: dict[StateId, State]


_SHOWN = ("slug", "name", "status", "solo")
# Of each, only what a list shows or sorts by: a player may have hundreds.
_sheets_of = Prepared(
    Sheet.objects.filter(seat__player=Blank(), turn__closed=None)
    .select_related("seat__state")
    .defer("replies", "marches")
)
_open_turns_of = Prepared(
    Turn.objects.filter(campaign__in=Campaign.ids_of(Blank()), closed=None)
    .select_related("campaign")
    .only("number", "head", "deadline", "paused", "due", *(f"campaign__{x}" for x in _SHOWN))
    .order_by("-opened")
)


def campaigns_of(player: Player) -> list[Row]:
    sheets = {sheet.turn_id: sheet for sheet in _sheets_of(player.pk)}
    turns = _open_turns_of(player.pk)
    heads = [turn.head_id for turn in turns if turn.pk in sheets and turn.campaign.is_running]
    snapshots = dict(Step.objects.filter(pk__in=heads).values_list("pk", "snapshot"))
    rows = []
    for turn in turns:
        sheet = sheets.get(turn.pk)
        rows.append(Row(turn.campaign, turn, sheet, _lot(turn, sheet, snapshots)))
    return sorted(rows, key=lambda row: row.urgency)


def _lot(turn: Turn, sheet: Sheet | None, snapshots: dict[int, bytes | memoryview]) -> Lot:
    if not turn.campaign.is_running:
        return Lot.OVER if turn.campaign.is_over else Lot.GATHERING
    if not sheet:
        return Lot.PAUSED if turn.paused else Lot.UMPIRING
    seat = sheet.seat
    state = msgspec.json.decode(snapshots[turn.head_id], type=_Roll).states[seat.state.key]
    if not state.is_rival:
        return Lot.RESIGNED if state.resigned else Lot.OUT
    if turn.paused:
        return Lot.PAUSED
    if sheet.ready:
        return Lot.READY
    if seat.away_until:
        return Lot.AWAY
    return Lot.ABSENT if seat.bot else Lot.ORDERS
