"""Opening turns, and telling people."""

from collections.abc import Iterable, Mapping
from datetime import datetime

from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Step, Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue
from campaign_site.orders.marches import LongMarch
from campaign_site.orders.sheets import hand_out
from campaign_site.players.models import Player
from campaign_site.states.models import Seat
from campaign_site.turns.hooks import ENDINGS


def open_turn(
    campaign: Campaign,
    seats: list[Seat],
    head: Step,
    number: int,
    marches: Mapping[int, list[LongMarch]] | None = None,
    **fields: object,
) -> Turn:
    turn = Turn.objects.create(campaign=campaign, number=number, head=head, **fields)
    hand_out(turn, seats, marches or {})
    return turn


def turn_over(
    sitting: Sitting,
    head: Step,
    was_due: datetime | None = None,
    marches: Mapping[int, list[LongMarch]] | None = None,
) -> None:
    """Closes the open turn's row, and opens one for the world that `head` holds."""
    campaign, closed, now = sitting.campaign, sitting.turn, timezone.now()
    closed.change(closed=now, due=None, roll=closed.roll)
    deadline = campaign.schedule.deadline(now, was_due) if campaign.is_running else None
    clock = {"opened": now, "deadline": deadline, "due": deadline, "revision": closed.revision + 1}
    sitting.turn = open_turn(
        campaign, sitting.seats, head, sitting.world.turn, marches, stirs=closed.stirs, **clock
    )


def tell(
    sitting: Sitting, kind: str, players: Iterable[Player] | None = None, **about: object
) -> None:
    """Queues a notice about the latest step for these players, or all who play or umpire."""
    if sitting.campaign.solo:
        return
    if players is None:
        players = [seat.player for seat in sitting.seats if seat.player] + sitting.impartial_umpires
    about["campaign"] = sitting.campaign.pk
    topic = sitting.turn.head.topic
    queue(Notice(kind=kind, player=player, about=about, topic=topic) for player in players)


def end_if_over(sitting: Sitting) -> bool:
    if sitting.world.outcome:
        sitting.campaign.status = Campaign.Status.OVER
        sitting.campaign.save(update_fields=["status"])
        for ending in ENDINGS:
            ending(sitting)
    return sitting.campaign.is_over
