"""Moving, voting and doing what is carried. Callers hold the campaign's lock."""

from datetime import timedelta

from django.http import Http404
from django.utils import timezone

from campaign_site.campaigns.refusals import RefusedError, StaleError, TooOftenError
from campaign_site.cover.ballots import Ballot, Kind, costs_of, open_ballots
from campaign_site.cover.leave import own_seat
from campaign_site.cover.models import Motion
from campaign_site.journal.models import Turn
from campaign_site.journal.sitting import Sitting
from campaign_site.orders.desk import Desk
from campaign_site.rulings.log import proclaim
from campaign_site.rulings.models import running_deadline
from campaign_site.turns import clock
from campaign_site.turns.between import take_step
from campaign_site.turns.opening import tell
from campaign_site.umpire.seating import seek_substitute
from rules.politics.resigning import Resign

THE_VOTE = "the players' vote"
MOTIONS_A_DAY = 10


def draft(desk: Desk, kind: str, seat_id: str | None) -> Motion:
    visit = desk.visit
    motion = Motion(campaign=visit.campaign, turn=visit.turn, mover=own_seat(desk), kind=kind)
    if kind in (Kind.REASSIGN, Kind.DROP):
        seat = next((seat for seat in visit.sitting.seats if str(seat.pk) == seat_id), None)
        if not seat:
            raise Http404
        motion.seat, motion.costs = seat, costs_of(desk, seat) if kind == Kind.DROP else {}
    return motion


def check_motion(ballot: Ballot) -> None:
    if obstacle := ballot.obstacle:
        raise RefusedError(obstacle)
    if not ballot.may_vote:
        raise RefusedError("You have no vote on that.")
    motion = ballot.motion
    for other in (each.motion for each in open_ballots(ballot.desk)):
        if (other.kind, other.seat_id) == (motion.kind, motion.seat_id):
            raise RefusedError(f"There is a vote on that already: “{other}”.")


def move(desk: Desk, motion: Motion) -> str:
    """Puts it to the players, with its mover's vote for it, and says how it stands."""
    sitting, ballot = desk.visit.sitting, Ballot(desk, motion)
    check_motion(ballot)
    since = timezone.now() - timedelta(days=1)
    if Motion.objects.filter(mover=motion.mover, made__gt=since).count() >= MOTIONS_A_DAY:
        raise TooOftenError(f"You can call {MOTIONS_A_DAY} votes a day at most.")
    if seat := motion.seat:
        seat.challenged = True
        seat.save(update_fields=["challenged"])
    sitting.campaign.voting_until = motion.expires
    outcome = _count(ballot, True)
    if not motion.settled:
        # The absent player too, who can end it by coming back.
        told = [each for each in (*ballot.voters, seat) if each and each != motion.mover]
        tell(sitting, "motion", [each.player for each in told if each.player], motion=motion.pk)
    return outcome


def vote(desk: Desk, motion_id: int, aye: bool) -> str:
    desk.greet()
    ballot = next((each for each in open_ballots(desk) if each.motion.pk == motion_id), None)
    if not ballot:
        raise StaleError("That vote is over.")
    if not ballot.may_vote:
        raise RefusedError("You have no vote on that.")
    return _count(ballot, aye)


def _count(ballot: Ballot, aye: bool) -> str:
    motion, sitting = ballot.motion, ballot.sitting
    motion.votes[str(ballot.desk.sheet.seat.player_id)] = aye
    motion.settled = ballot.is_carried or ballot.is_lost
    motion.save()
    score = f"{len(ballot.ayes)} for and {len(ballot.noes)} against"
    if motion.settled:
        old_deadline, is_carried = running_deadline(sitting.turn), ballot.is_carried
        outcome = f"{motion}: {'carried' if is_carried else 'rejected'}, with {score}."
        if is_carried:
            _carry_out(sitting, motion)
        proclaim(sitting, THE_VOTE, outcome, motion.reason, old_deadline)
    else:
        outcome = f"Your vote is in: {score} so far, and it needs {ballot.needed}."
    note_open_votes(ballot.desk)
    return outcome


def _carry_out(sitting: Sitting, motion: Motion) -> None:
    if motion.seat and motion.kind == Kind.DROP:
        take_step(sitting, Resign(motion.seat.state.key))
    elif motion.seat:
        seek_substitute(motion.seat, motion.reason, listed=True, by=THE_VOTE)
    else:
        if motion.extension:
            clock.extend(sitting, motion.extension)
        elif motion.kind == Kind.PAUSE:
            clock.pause(sitting)
        else:
            clock.resume(sitting)
        sitting.turn.change(setting=Turn.Setting.VOTED)


def note_open_votes(desk: Desk) -> None:
    """Settles those that have lapsed, and has open pages look again."""
    campaign, motions = desk.visit.campaign, [each.motion for each in open_ballots(desk)]
    campaign.motions.filter(settled=False).exclude(pk__in=[x.pk for x in motions]).update(
        settled=True
    )
    campaign.voting_until = max((motion.expires for motion in motions), default=None)
    campaign.save(update_fields=["voting_until"])
    desk.visit.turn.change()
