from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import PROXY_CHECKS
from campaign_site.turns.hooks import follows_departure
from campaign_site.umpire.models import Mandate
from rules.world.ids import StateId


def lacks_mandate(visit: Visit) -> bool:
    """Bots, and members with no account, have nobody else to enter their orders."""
    if not (visit.is_proxy and visit.seat and visit.seat.player_id):
        return False
    return not Mandate.objects.filter(turn=visit.turn, seat=visit.seat).exists()


def check_mandate(visit: Visit) -> None:
    """An umpire orders in a player's place only after giving a reason that they can read."""
    if lacks_mandate(visit):
        raise RefusedError(
            "That was not saved. This seat has a player, who must be able to read why you order "
            "in their place: choose “Give orders” on the console first."
        )


PROXY_CHECKS.append(check_mandate)


@follows_departure
def withdraw_offers(sitting: Sitting, state: StateId) -> None:
    seats = [seat for seat in sitting.seats if seat.state.key == state]
    sitting.campaign.summonses.filter(seat__in=seats).delete()
