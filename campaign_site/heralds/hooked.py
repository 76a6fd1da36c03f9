"""When a player's preferences, time zone or address change, their waiting mail is timed afresh."""

from typing import Any

from django.db.models.signals import post_save
from django.dispatch import receiver

from campaign_site.heralds.reminders import plan_afresh
from campaign_site.notices.models import Preferences
from campaign_site.notices.outbox import release
from campaign_site.players.models import Player


def _retime(player: Player) -> None:
    release(player)
    plan_afresh(player)


@receiver(post_save, sender=Preferences)
def preferences_saved(instance: Preferences, **_: Any) -> None:
    _retime(instance.player)


@receiver(post_save, sender=Player)
def player_saved(
    instance: Player, created: bool, update_fields: frozenset[str] | None, **_: Any
) -> None:
    if not created and (not update_fields or update_fields & {"time_zone", "email"}):
        _retime(instance)
