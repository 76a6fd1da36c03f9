"""The players' votes on the clock and on absent seats, in a campaign with no umpire."""

from datetime import datetime
from typing import Self

from django.http import HttpRequest
from msgspec import Struct
from ninja import Router

from campaign_site.api.access import desk_at, locked_desk
from campaign_site.api.wire import Said, Voting, cleaned, read, shapes
from campaign_site.campaigns.models import new_secret
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cover import voting
from campaign_site.cover.ballots import Ballot, Kind, open_ballots
from campaign_site.cover.forms import ExtensionForm, MotionForm
from campaign_site.cover.models import Motion
from rules.world.ids import CommandId, StateId

router = Router(tags=["motions"])


class OpenMotion(Struct):
    """`costs` are the Political points that a drop would take from each state."""

    id: int
    kind: Motion.Kind
    text: str
    reason: str
    command: CommandId | None
    costs: dict[StateId, int]
    ayes: list[CommandId]
    noes: list[CommandId]
    needed: int
    expires: datetime
    may_vote: bool

    @classmethod
    def of(cls, ballot: Ballot) -> Self:
        motion = ballot.motion
        return cls(
            id=motion.pk,
            kind=Kind(motion.kind),
            text=str(motion),
            reason=motion.reason,
            command=motion.seat.command.id if motion.seat else None,
            costs=motion.costs,
            ayes=[seat.command.id for seat in ballot.ayes],
            noes=[seat.command.id for seat in ballot.noes],
            needed=ballot.needed,
            expires=motion.expires,
            may_vote=ballot.may_vote,
        )


class Moving(Said):
    """`extend` needs an `extension`, as "12 hours"; `reassign` and `drop` need a `command`."""

    kind: Motion.Kind
    reason: str
    extension: str = ""
    command: CommandId | None = None


class Tally(Struct):
    """How the vote stands or ended, in words, and the motions still open."""

    outcome: str
    motions: list[OpenMotion]


@router.get("/{slug:slug}/motions", openapi_extra=shapes(gives=list[OpenMotion]))
def motions(request: HttpRequest, slug: str) -> list[OpenMotion]:
    """Those that are open."""
    return [OpenMotion.of(each) for each in open_ballots(desk_at(request, slug))]


@router.post("/{slug:slug}/motions", openapi_extra=shapes(takes=Moving, gives=Tally))
def move(request: HttpRequest, slug: str) -> Tally:
    """Calls a vote, and casts yours for it."""
    said = read(request, Moving)
    with locked_desk(request, slug) as desk:
        seats = {seat.command.id: str(seat.pk) for seat in desk.visit.sitting.seats}
        if said.kind in (Kind.REASSIGN, Kind.DROP) and said.command not in seats:
            raise RefusedError(f"Name the absent `command`: one of {', '.join(seats)}.")
        motion = voting.draft(desk, said.kind, seats.get(said.command or ""))
        desk.check_turn(said.turn_id)
        typed = {"reason": said.reason, "extension": said.extension, "token": new_secret()}
        form = ExtensionForm if said.kind == Kind.EXTEND else MotionForm
        terms = cleaned(form(typed | {"turn": said.turn_id, "head": desk.visit.steps_heard}))
        motion.token, motion.reason = terms["token"], terms["reason"]
        motion.extension = terms.get("extension")
        outcome = voting.move(desk, motion)
    return Tally(outcome, motions(request, slug))


@router.post("/{slug:slug}/motions/{motion}/vote", openapi_extra=shapes(takes=Voting, gives=Tally))
def vote(request: HttpRequest, slug: str, motion: int) -> Tally:
    """Casts or changes your vote."""
    said = read(request, Voting)
    with locked_desk(request, slug) as desk:
        outcome = voting.vote(desk, motion, said.aye)
    return Tally(outcome, motions(request, slug))
