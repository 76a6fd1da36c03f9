"""Who speaks for a legion in an encounter, and whether the others must wait for them."""

from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.orders.sheets import read_sheets
from campaign_site.states.models import Seat
from campaign_site.turns.attendance import in_play, is_absent
from rules.world.ids import LegionId, StateId
from rules.world.pieces import Command


def voice_of(sitting: Sitting, state: StateId | None, legion: LegionId | None) -> Seat | None:
    """The seat that commands the legion, or the state's first if the legion is lost."""
    if not state:
        return None
    standing = sitting.world.legions.get(legion or "")
    command = Command(state, standing.command if standing else 1)
    return next(seat for seat in sitting.seats if seat.command == command)


def is_awaited(sitting: Sitting, seat: Seat | None) -> bool:
    """Nobody waits for the neutrals, a bot, or a player whose seat a caretaker is minding."""
    if not seat or not in_play(sitting, seat):
        return False
    return not (seat.bot and is_absent(read_sheets(sitting)[seat.pk]))


def speaks_as(visit: Visit, seat: Seat | None) -> bool:
    return seat == visit.seat and Desk(visit).may_order
