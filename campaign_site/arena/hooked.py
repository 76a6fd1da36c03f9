from typing import Any

from django.dispatch import receiver

from campaign_site.players.access import guest_became_player
from campaign_site.players.models import Player


@receiver(guest_became_player)
def hand_over_chairs(guest: Player, player: Player, **_: Any) -> None:
    """Except at a game where the player sits already: nobody sees two seats' secrets."""
    guest.chairs.exclude(game__chairs__player=player).update(player=player)
