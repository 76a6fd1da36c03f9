"""Handing a seat to the caretaker for a holiday, and taking it back. Callers hold the lock."""

from datetime import datetime

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.orders.desk import Desk
from campaign_site.states.models import Seat
from campaign_site.turns.attendance import cover_for
from campaign_site.turns.clock import rewind


def own_seat(desk: Desk) -> Seat:
    seat = desk.visit.own_seat
    if not (seat and desk.may_order) or desk.visit.campaign.solo:
        raise RefusedError("That is for the player of a state that is in play against others.")
    return seat


def set_leave(desk: Desk, until: datetime | None) -> None:
    """None takes the seat back, from a holiday or from the caretaker who stepped in unasked."""
    seat, sitting = own_seat(desk), desk.visit.sitting
    seat.away_until, seat.missed = until, 0
    seat.bot = cover_for(sitting, seat)
    seat.save(update_fields=["away_until", "missed", "bot"])
    rewind(sitting, desk.sheets)
