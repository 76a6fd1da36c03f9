"""Opening turns, and telling people."""

from collections.abc import Iterable

from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Step, Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue
from campaign_site.orders.sheets import hand_out
from campaign_site.players.models import Player
from campaign_site.states.models import Seat


def open_turn(campaign: Campaign, seats: list[Seat], head: Step, number: int) -> Turn:
    now = timezone.now()
    deadline = now + campaign.turn_length if campaign.is_running and campaign.turn_length else None
    turn = Turn.objects.create(
        campaign=campaign, number=number, head=head, opened=now, deadline=deadline, due=deadline
    )
    hand_out(turn, seats)
    return turn


def turn_over(sitting: Sitting, head: Step) -> None:
    """Closes the open turn's row, and opens one for the world that `head` holds."""
    sitting.turn.change(closed=timezone.now(), due=None)
    sitting.turn = open_turn(sitting.campaign, sitting.seats, head, sitting.world.turn)


def topic_of(step: Step) -> str:
    return f"step/{step.pk}"


def tell(
    sitting: Sitting, kind: str, players: Iterable[Player] | None = None, **about: object
) -> None:
    """Queues a notice about the latest step for these players, or all who play or umpire."""
    if sitting.campaign.solo:
        return
    if players is None:
        players = [seat.player for seat in sitting.seats if seat.player] + sitting.impartial_umpires
    about["campaign"] = sitting.campaign.pk
    topic = topic_of(sitting.turn.head)
    queue(Notice(kind=kind, player=player, about=about, topic=topic) for player in players)


def end_if_over(sitting: Sitting) -> bool:
    if sitting.world.outcome:
        sitting.campaign.status = Campaign.Status.OVER
        sitting.campaign.save(update_fields=["status"])
    return sitting.campaign.is_over
