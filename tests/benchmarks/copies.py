"""Many campaigns, quickly."""

from campaign_site.campaigns.models import new_slug
from campaign_site.players.models import Player
from tests.site.crowds import clone


def copies_of(table, number):
    """The ids of so many campaigns like it, each with players of its own."""
    cast = [person.player.pk for person in (*table.people.values(), table.umpire)]
    players = Player.objects.bulk_create(
        Player(name=f"Player {n}", email=f"{new_slug()}@example.org")
        for n in range(number * len(cast))
    )
    fresh = (player.pk for player in players)
    return clone(table.campaign, [dict(zip(cast, fresh, strict=False)) for _ in range(number)])


def forget_history(table):
    """Drops the closed turns and all steps but the last, so that copies are quick to make."""
    head = table.turn.head_id
    table.campaign.turns.exclude(closed=None).delete()
    table.campaign.steps.update(parent=None)
    table.campaign.steps.exclude(pk=head).delete()
