from typing import Any

from django.dispatch import receiver

from campaign_site.players.access import guest_became_player
from campaign_site.players.models import Player


@receiver(guest_became_player)
def hand_over_notes(guest: Player, player: Player, **_: Any) -> None:
    guest.notes.update(player=player)
