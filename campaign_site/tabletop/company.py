"""Who can speak for the states at a battle, and telling them."""

from collections.abc import Container, Iterable

from django.core.cache import cache
from django.utils import timezone

from campaign_site.campaigns.refusals import TooOftenError
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.players.models import Player
from campaign_site.states.models import Seat
from campaign_site.turns.attendance import in_play
from campaign_site.turns.opening import tell
from rules.world.ids import StateId

CHANGES_AN_HOUR = 60


def speakers(sitting: Sitting, states: Container[StateId]) -> list[Seat]:
    """The seats of these states that someone with an account is playing."""
    seats = (seat for seat in sitting.seats if seat.state.key in states)
    return [seat for seat in seats if seat.player and in_play(sitting, seat)]


def voice_of(visit: Visit) -> StateId | None:
    """The state that a visitor may speak for now."""
    return visit.state if Desk(visit).may_order else None


def send_word(visit: Visit, news: str, seats: Iterable[Seat], **about: object) -> None:
    """Mails these seats and the umpires, all but the visitor, and has their pages look again."""
    sitting, seats = visit.sitting, list(seats)
    tally = f"table-news/{visit.player and visit.player.pk}/{timezone.now():%F-%H}"
    if (sent := cache.get(tally, 0)) >= CHANGES_AN_HOUR:
        raise TooOftenError(f"You have made {CHANGES_AN_HOUR} changes this hour. Try again later.")
    cache.set(tally, sent + 1, 3600)
    everyone: list[Player | None] = [*(seat.player for seat in seats), *sitting.impartial_umpires]
    players = [player for player in everyone if player and player != visit.player]
    speaker = str(visit.seat) if visit.seat else "The umpire"
    tell(sitting, "table", players, news=news, speaker=speaker, **about)
    sitting.turn.change(seat.state.key for seat in (*seats, visit.seat) if seat)
