from typing import Any

from django.db import transaction
from django.dispatch import receiver

from campaign_site.players.access import guest_became_player
from campaign_site.players.models import Player


@receiver(guest_became_player)
@transaction.atomic
def hand_over_games(guest: Player, player: Player, **_: Any) -> None:
    guest.seats.update(player=player)
    player.umpired.add(*guest.umpired.all())
    guest.umpired.clear()
