"""Changing the unread counts that `journal.bells` reads. Callers hold the campaign's lock."""

from collections.abc import Iterable

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.bells import Reader, pigeonhole


def ring(campaign: Campaign, deliveries: Iterable[tuple[Reader, str]]) -> None:
    """One more unread for each reader, in their channel."""
    for reader, channel in deliveries:
        hole = campaign.pigeonholes[reader.key] = pigeonhole(campaign.pigeonholes, reader.key)
        hole["rung"] += 1
        hole["unread"][channel] = hole["unread"].get(channel, 0) + 1
    campaign.save(update_fields=["pigeonholes"])


def empty(campaign: Campaign, reader: Reader, channel: str) -> int:
    """Returns how many were unread."""
    if unread := pigeonhole(campaign.pigeonholes, reader.key)["unread"].pop(channel, 0):
        campaign.save(update_fields=["pigeonholes"])
    return unread
