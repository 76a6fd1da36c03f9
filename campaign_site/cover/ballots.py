"""What the players may vote on, who has a vote, and how a vote stands."""

from datetime import timedelta
from functools import cached_property

from django.utils import timezone

from campaign_site.cantons.liveries import Livery
from campaign_site.cover.models import MOTION_LIFE, Motion
from campaign_site.orders.desk import Desk
from campaign_site.orders.sheets import OrderSheet
from campaign_site.states.models import Seat
from campaign_site.turns.attendance import has_gone_quiet, in_play
from rules.bots import CARETAKER
from rules.politics.resigning import penalties

Kind = Motion.Kind

# Or else players who left during a pause could keep the rest in it for ever.
PATIENCE = timedelta(days=7)


def is_vacant(sheet: OrderSheet) -> bool:
    """Whether its player has gone quiet, or has left the site."""
    seat = sheet.seat
    return has_gone_quiet(sheet) if seat.is_human else seat.bot in ("", CARETAKER)


def costs_of(desk: Desk, seat: Seat) -> dict[str, int]:
    return penalties(desk.visit.view, seat.state.key)


class Ballot:
    """A motion as things stand."""

    def __init__(self, desk: Desk, motion: Motion) -> None:
        self.desk = desk
        self.motion = motion
        self.sitting = desk.visit.sitting

    @property
    def obstacle(self) -> str:
        """Why it cannot be put, or has lapsed."""
        turn, motion = self.sitting.turn, self.motion
        if not self.sitting.campaign.is_running or self.sitting.impartial_umpires:
            return "Players vote only in a running campaign that has no umpire."
        if motion.kind == Kind.PAUSE:
            return "The campaign is paused already." if turn.paused else ""
        if motion.kind == Kind.RESUME:
            return "" if turn.paused and turn.paused <= motion.made else "The clock is running."
        if motion.kind == Kind.EXTEND:
            is_open = turn.deadline and motion.turn_id == turn.pk
            return "" if is_open else "That turn has no deadline to extend."
        return self._obstacle_to_unseating()

    def _obstacle_to_unseating(self) -> str:
        motion, sheets = self.motion, self.desk.sheets
        sheet = sheets[motion.seat_id or 0]
        seat = sheet.seat
        if not (self.sitting.world.states[seat.state.key].is_rival and is_vacant(sheet)):
            return f"The player of {seat} is not absent."
        if motion.kind == Kind.REASSIGN:
            return ""
        fellows = (each for each in sheets.values() if each.seat.state_id == seat.state_id)
        if any(each.seat.is_human and not is_vacant(each) for each in fellows):
            return f"Someone is still playing {seat.state}."
        return "" if motion.costs == costs_of(self.desk, seat) else "The penalties have changed."

    @cached_property
    def voters(self) -> list[Seat]:
        """The players still in the running, but for the one that it concerns."""
        seats = (seat for seat in self.sitting.seats if seat.pk != self.motion.seat_id)
        return [seat for seat in seats if seat.player_id and in_play(self.sitting, seat)]

    def vote_of(self, seat: Seat | None) -> bool | None:
        vote: bool | None = self.motion.votes.get(str(seat.player_id)) if seat else None
        return vote

    @property
    def ayes(self) -> list[Seat]:
        return [seat for seat in self.voters if self.vote_of(seat)]

    @property
    def noes(self) -> list[Seat]:
        return [seat for seat in self.voters if self.vote_of(seat) is False]

    @property
    def is_overdue(self) -> bool:
        """Whether only the votes cast now count."""
        return self.motion.kind == Kind.RESUME and timezone.now() > self.motion.made + PATIENCE

    @property
    def needed(self) -> int:
        return len(self.ayes + self.noes if self.is_overdue else self.voters) // 2 + 1

    @property
    def is_carried(self) -> bool:
        return len(self.ayes) >= self.needed

    @property
    def is_lost(self) -> bool:
        return len(self.voters) - len(self.noes) < self.needed

    @property
    def may_vote(self) -> bool:
        return self.desk.visit.own_seat in self.voters

    @property
    def own_vote(self) -> bool | None:
        return self.vote_of(self.desk.visit.own_seat)

    @property
    def costs(self) -> list[tuple[Livery, int]]:
        costs = self.motion.costs
        return [(each, costs[key]) for key, each in self.sitting.liveries.items() if key in costs]


def open_ballots(desk: Desk) -> list[Ballot]:
    campaign, now = desk.visit.campaign, timezone.now()
    if not campaign.voting_until or campaign.voting_until <= now:
        return []
    motions = campaign.motions.filter(settled=False, made__gt=now - MOTION_LIFE).order_by("pk")
    ballots = (Ballot(desk, each) for each in motions.select_related("turn", "seat__state"))
    return [ballot for ballot in ballots if not ballot.obstacle]
