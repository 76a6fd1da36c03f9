"""Reading and writing a turn's order sheets."""

from dataclasses import dataclass, field
from functools import cached_property

import msgspec

from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.orders import models
from campaign_site.states.models import Seat
from rules.codec import decode_order, encode
from rules.turn import PHASES
from rules.world.play import Order, Reply

EMPTY = "null"


@dataclass
class OrderSheet:
    pk: int
    seat: Seat
    ready: bool
    replies_json: str
    bodies: dict[int, str] = field(default_factory=dict)

    @cached_property
    def orders(self) -> list[Order | None]:
        """By slot, for all six."""
        return [decode_order(self.bodies[slot]) if slot in self.bodies else None for slot in PHASES]

    @cached_property
    def replies(self) -> list[Reply]:
        return msgspec.json.decode(self.replies_json, type=list[Reply])

    @property
    def has_spoken(self) -> bool:
        return bool(self.ready or self.bodies or self.replies)

    def write(self, changes: dict[int, Order | None]) -> None:
        rows = []
        for slot, order in changes.items():
            self.orders[slot - 1] = order
            self.bodies[slot] = encode(order).decode()
            rows.append(models.Order(sheet_id=self.pk, slot=slot, body=self.bodies[slot]))
            if order is None:
                del self.bodies[slot]
        models.Order.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["sheet", "slot"], update_fields=["body"]
        )

    def write_replies(self, replies: list[Reply]) -> None:
        self.replies = replies
        models.Sheet.objects.filter(pk=self.pk).update(replies=encode(replies).decode())


Sheets = dict[int, OrderSheet]


def read_sheets(sitting: Sitting, turn: Turn | None = None) -> Sheets:
    """Every seat's sheet for the open turn (or another), by the seat's id, in one query."""
    seats = {seat.pk: seat for seat in sitting.seats}
    rows = models.Sheet.objects.filter(turn=turn or sitting.turn).values_list(
        "pk", "seat", "ready", "replies", "orders__slot", "orders__body"
    )
    sheets: Sheets = {}
    for pk, seat, ready, replies, slot, body in rows:
        if seat not in sheets:
            sheets[seat] = OrderSheet(pk, seats[seat], ready, replies)
        if slot and body and body != EMPTY:
            sheets[seat].bodies[slot] = body
    return {seat: sheets[seat] for seat in seats}


def hand_out(turn: Turn, seats: list[Seat]) -> None:
    models.Sheet.objects.bulk_create(models.Sheet(turn=turn, seat=seat) for seat in seats)


def set_ready(sheets: list[OrderSheet], ready: bool) -> None:
    if changed := [sheet for sheet in sheets if sheet.ready != ready]:
        models.Sheet.objects.filter(pk__in=[sheet.pk for sheet in changed]).update(ready=ready)
    for sheet in changed:
        sheet.ready = ready
