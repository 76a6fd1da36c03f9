"""Reading and writing a turn's order sheets."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import msgspec
from msgspec.structs import replace

from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.orders import models
from campaign_site.orders.marches import LongMarch
from campaign_site.prepared import Blank, Prepared
from campaign_site.states.models import Seat
from rules.codec import decode_order, decode_replies, encode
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
    # The slots that someone has filled or cleared. Any other order is a long march's leg.
    written: set[int] = field(default_factory=set)
    marches: list[LongMarch] = field(default_factory=list)

    @cached_property
    def orders(self) -> list[Order | None]:
        """By slot, for all six."""
        return [decode_order(self.bodies[slot]) if slot in self.bodies else None for slot in PHASES]

    @cached_property
    def replies(self) -> list[Reply]:
        return decode_replies(self.replies_json)

    @property
    def has_spoken(self) -> bool:
        return bool(self.ready or self.written & self.bodies.keys() or self.replies)

    @property
    def marching(self) -> list[LongMarch]:
        """By slot. To change or clear a march's leg is to call the march off."""
        going = [each for each in self.marches if each.legs and each.leg in self.orders]
        moved = (replace(each, slot=self.orders.index(each.leg) + 1) for each in going)
        return sorted(moved, key=lambda each: each.slot)

    def write(self, changes: dict[int, Order | None]) -> None:
        rows = []
        self.written.update(changes)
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

    def write_marches(self, marches: list[LongMarch]) -> None:
        self.marches = marches
        models.Sheet.objects.filter(pk=self.pk).update(marches=encode(marches).decode())


Sheets = dict[int, OrderSheet]
_rows_of = Prepared(
    models.Sheet.objects.filter(turn=Blank()).values_list(
        "pk", "seat", "ready", "replies", "marches", "orders__slot", "orders__body"
    )
)


def read_sheets(sitting: Sitting, turn: Turn | None = None) -> Sheets:
    """Every seat's sheet for the open turn (or another), by the seat's id, in one query."""
    seats = {seat.pk: seat for seat in sitting.seats}
    rows = _rows_of((turn or sitting.turn).pk)
    sheets: Sheets = {}
    for pk, seat, ready, replies, marches, slot, body in rows:
        if seat not in sheets:
            planned = msgspec.json.decode(marches, type=list[LongMarch])
            legs = {each.slot: encode(each.leg).decode() for each in planned if each.legs}
            sheets[seat] = OrderSheet(pk, seats[seat], ready, replies, legs, marches=planned)
        if slot and body:
            sheets[seat].written.add(slot)
            sheets[seat].bodies[slot] = body
            if body == EMPTY:
                del sheets[seat].bodies[slot]
    return {seat: sheets[seat] for seat in seats}


def hand_out(turn: Turn, seats: list[Seat], marches: Mapping[int, list[LongMarch]]) -> None:
    models.Sheet.objects.bulk_create(
        models.Sheet(turn=turn, seat=seat, marches=encode(marches.get(seat.pk, [])).decode())
        for seat in seats
    )


def set_ready(sheets: list[OrderSheet], ready: bool) -> None:
    if changed := [sheet for sheet in sheets if sheet.ready != ready]:
        models.Sheet.objects.filter(pk__in=[sheet.pk for sheet in changed]).update(ready=ready)
    for sheet in changed:
        sheet.ready = ready
