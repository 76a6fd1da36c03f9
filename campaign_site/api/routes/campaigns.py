"""Campaigns, and what can be seen of them."""

from datetime import datetime
from typing import Any, Self

from django.http import Http404, HttpRequest
from msgspec import Struct, defstruct
from ninja import Router

from campaign_site.api.access import desk_at
from campaign_site.api.wire import shapes
from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Turn
from campaign_site.lobby.mine import campaigns_of
from campaign_site.play.needs import needs_of
from campaign_site.players.access import signed_in
from campaign_site.reports.standings import standings
from campaign_site.reports.turns import TurnReport
from campaign_site.states.models import Seat
from rules.codec import view_as_builtins
from rules.steps import AnyEvent
from rules.world.board import Canton
from rules.world.catalogue.entries import Catalogue
from rules.world.households import Court
from rules.world.ids import CantonId, CommandId, StateId
from rules.world.pieces import BoardName, Sighting
from rules.world.position import View

router = Router(tags=["campaigns"])


def _as_written(struct: type[Struct], **changes: Any) -> Any:
    """A struct as `view_as_builtins` writes it."""
    doc = {"__doc__": struct.__doc__}
    return defstruct(
        struct.__name__, changes.items(), bases=(struct,), namespace=doc, array_like=False
    )


_SIGHTING: Any = _as_written(Sighting)
_COURT = _as_written(Court, codex=Catalogue)
_VIEW = _as_written(
    View, board=list[Canton], sightings=dict[CantonId, _SIGHTING], court=_COURT | None
)


class Summary(Struct):
    """`turn_id` names this opening of the turn: every write sends it back."""

    slug: str
    name: str
    status: Campaign.Status
    turn: int
    turn_id: int
    deadline: datetime | None
    paused: bool
    # Null for an umpire with no seat.
    command: CommandId | None
    ready: bool

    @classmethod
    def of(cls, turn: Turn, seat: Seat | None, ready: bool, **more: Any) -> Self:
        campaign = turn.campaign
        return cls(
            slug=campaign.slug,
            name=campaign.name,
            status=Campaign.Status(campaign.status),
            turn=turn.number,
            turn_id=turn.pk,
            deadline=turn.deadline,
            paused=bool(turn.paused),
            command=seat.command.id if seat else None,
            ready=ready,
            **more,
        )


class Task(Struct):
    """Something that waits for you, the page for it, and what silence will do."""

    text: str
    url: str
    default: str


class Detail(Summary):
    needs: list[Task]


class Section(Struct):
    heading: str
    lines: list[str]


class Report(Struct):
    """A turn in sentences, and as the events that your state witnessed."""

    turn: int
    closed: bool
    sections: list[Section]
    events: list[AnyEvent]


class Placing(Struct):
    state: StateId
    # Null for a state that is out or has resigned.
    place: int | None
    points: int


class Leaderboard(Struct):
    board: BoardName
    clear_leader: StateId | None
    places: list[Placing]


class Boards(Struct):
    """`winner` has won, or would if the campaign ended now."""

    boards: list[Leaderboard]
    winner: StateId | None
    ranks: dict[StateId, int]


@router.get("", openapi_extra=shapes(gives=list[Summary]))
def campaigns(request: HttpRequest) -> list[Summary]:
    """All that you play or umpire, most urgent first."""
    return [
        Summary.of(turn, sheet.seat if sheet else None, bool(sheet and sheet.ready))
        for _, turn, sheet, _ in campaigns_of(signed_in(request))
    ]


@router.get("/{slug:slug}", openapi_extra=shapes(gives=Detail))
def campaign(request: HttpRequest, slug: str) -> Detail:
    """The open turn, and what still needs you."""
    desk = desk_at(request, slug)
    visit = desk.visit
    needs = [Task(need.text, need.url, need.default) for need in needs_of(desk)]
    return Detail.of(visit.turn, visit.seat, bool(visit.seat and desk.sheet.ready), needs=needs)


@router.get("/{slug:slug}/view", openapi_extra=shapes(gives=_VIEW))
def view(request: HttpRequest, slug: str) -> dict[str, Any]:
    """The map and all that your state knows of it."""
    return view_as_builtins(desk_at(request, slug).visit.view)


@router.get("/{slug:slug}/reports/{turn}", openapi_extra=shapes(gives=Report))
def report(request: HttpRequest, slug: str, turn: int) -> Report:
    """What happened in a turn, by its number."""
    visit = desk_at(request, slug).visit
    if not 1 <= turn <= visit.turn.number:
        raise Http404
    told = TurnReport(visit, turn)
    return Report(turn, told.is_closed, [Section(*each) for each in told.digest], told.events)


@router.get("/{slug:slug}/boards", openapi_extra=shapes(gives=Boards))
def boards(request: HttpRequest, slug: str) -> Boards:
    """Military, Political and Glory as they stand."""
    table = standings(desk_at(request, slug).visit)
    return Boards(
        [
            Leaderboard(name, leader, [Placing(r.state.id, r.place, r.points) for r in rows])
            for name, leader, rows in table.boards
        ],
        table.winner.id if table.winner else None,
        {state.id: rank for rank, state, _ in table.ranking},
    )
