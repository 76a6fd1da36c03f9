"""Timing each player's one reminder a turn. Whether it is needed is decided as it is sent."""

from collections import defaultdict
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.heralds.models import ReminderPlan
from campaign_site.journal.models import Turn
from campaign_site.notices.models import Notice, Preferences
from campaign_site.notices.outbox import queue
from campaign_site.players.models import Player
from campaign_site.states.models import Seat

# A shorter turn is played at one sitting.
SHORTEST_TURN = timedelta(hours=1)
# With less than this left, a reminder is stale.
LAST_CALL = timedelta(minutes=10)
# Time enough to act on one: before the deadline, or before the quiet hours.
TIME_TO_ACT = timedelta(hours=1)
BATCH = 50

_REMINDERS = Notice.objects.filter(kind="reminder")


def expiry(turn: Turn) -> datetime | None:
    """When a reminder of this turn goes stale. None if the turn calls for none."""
    if turn.paused or not turn.deadline or turn.deadline - turn.opened < SHORTEST_TURN:
        return None
    return turn.deadline - LAST_CALL


def time_for(chosen: Preferences, opened: datetime, deadline: datetime, now: datetime) -> datetime:
    """At the chosen lead, but not in the turn's first half, nor in quiet hours if avoidable."""
    lead = min(timedelta(hours=chosen.lead_hours), (deadline - opened) / 2)
    wanted = max(deadline - lead, now)
    if not (quiet := chosen.quiet_at(wanted)):
        return wanted
    evening, morning = quiet[0] - TIME_TO_ACT, quiet[1]
    if deadline - morning >= max(lead / 2, TIME_TO_ACT):
        return morning
    if evening >= max(now, opened + TIME_TO_ACT):
        return evening
    return morning if deadline - morning >= TIME_TO_ACT else wanted


def unplanned() -> QuerySet[Turn]:
    """Open turns that have changed since their reminders were timed."""
    planned = ReminderPlan.objects.filter(campaign=OuterRef("campaign"), pulse=OuterRef("pulse"))
    running = Q(campaign__status=Campaign.Status.RUNNING, campaign__solo=False)
    return Turn.objects.filter(running, ~Exists(planned), closed=None)


@transaction.atomic
def plan(turn_ids: list[int]) -> None:
    campaigns = list(Turn.objects.filter(pk__in=turn_ids).values_list("campaign", flat=True))
    # The plans are the lock between rival sweeps, so that no order ever waits on one.
    blanks = [ReminderPlan(campaign_id=campaign) for campaign in sorted(campaigns)]
    ReminderPlan.objects.bulk_create(blanks, ignore_conflicts=True)
    locked = ReminderPlan.objects.select_for_update().filter(campaign__in=campaigns)
    plans = {each.pk: each for each in locked.order_by("pk")}
    turns = list(unplanned().filter(campaign__in=plans))
    _time_reminders(turns)
    for turn in turns:
        plans[turn.campaign_id].pulse = turn.pulse
    ReminderPlan.objects.bulk_create(
        plans.values(), update_conflicts=True, unique_fields=["campaign"], update_fields=["pulse"]
    )


def _topic(turn: Turn) -> str:
    return f"reminder/{turn.pk}"


def _time_reminders(turns: list[Turn]) -> None:
    now, fresh = timezone.now(), []
    readers = _readers([turn.campaign_id for turn in turns])
    made = {(n.topic, n.player_id): n for n in _REMINDERS.filter(topic__in=map(_topic, turns))}
    for turn in turns:
        expires, about = expiry(turn), {"campaign": turn.campaign_id, "turn": turn.pk}
        for chosen in readers[turn.campaign_id]:
            due = None
            if expires and turn.deadline:
                due = time_for(chosen, turn.opened, turn.deadline, now)
            timing = {"due": due, "expires": expires, "about": about}
            if notice := made.get((_topic(turn), chosen.pk)):
                if notice.expires != expires:
                    _REMINDERS.filter(pk=notice.pk, sent=None).update(**timing)
            elif due:
                fresh.append(
                    Notice(kind="reminder", player=chosen.player, topic=_topic(turn), **timing)
                )
    queue(fresh)


def _readers(campaigns: list[int]) -> defaultdict[int, list[Preferences]]:
    """Each campaign's players and umpires."""
    seated = Seat.objects.filter(campaign__in=campaigns, player__isnull=False)
    umpiring = Campaign.umpires.through.objects.filter(campaign__in=campaigns)
    pairs = {pair for rows in (seated, umpiring) for pair in rows.values_list("campaign", "player")}
    chosen = Preferences.of_all(list(Player.objects.filter(pk__in={pk for _, pk in pairs})))
    readers = defaultdict(list)
    for campaign, player in sorted(pairs):
        readers[campaign].append(chosen[player])
    return readers


def plan_afresh(player: Player) -> None:
    """Has the next sweep time this player's unsent reminders again."""
    _REMINDERS.filter(player=player, attempts=0, due__isnull=False).delete()
    ReminderPlan.objects.filter(campaign__in=Campaign.of(player)).update(pulse="")
