"""Deleting an account."""

from django.db import transaction
from django.dispatch import Signal

from campaign_site.players.models import Player

# Sent with `player` just before the account goes, so that no campaign is left waiting for them.
player_leaving = Signal()


@transaction.atomic
def delete_account(player: Player) -> None:
    player_leaving.send(Player, player=player)
    player.delete()
