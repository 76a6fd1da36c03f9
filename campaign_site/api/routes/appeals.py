"""Appeals for Glory. Every write answers with the list as it then stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from django.http import Http404, HttpRequest
from msgspec import Struct
from ninja import Router

from campaign_site.api.access import desk_at, locked_desk
from campaign_site.api.wire import Voting, cleaned, read, shapes
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.tabletop.forms import AppealForm
from campaign_site.tabletop.hearings import Hearing, hearings, open_hearings
from campaign_site.tabletop.past import past_battle
from rules.politics.appeals import Appeal
from rules.world.ids import StateId

router = Router(tags=["appeals"])


class OpenAppeal(Struct):
    id: int
    appeal: Appeal
    votes: dict[StateId, bool]
    may_vote: bool
    may_count: bool

    @classmethod
    def of(cls, hearing: Hearing) -> Self:
        row = hearing.row
        return cls(row.pk, hearing.appeal, row.votes, hearing.may_vote, hearing.may_count)


class Appealing(Struct, forbid_unknown_fields=True):
    """`turn` and `battle` are those of a report and its `battle_fought` event."""

    turn: int
    battle: str
    state: StateId
    glory: int
    deed: str


@contextmanager
def _locked_hearing(request: HttpRequest, slug: str, petition: int) -> Iterator[Hearing]:
    with locked_desk(request, slug) as desk:
        if not (found := hearings(desk.visit, pk=petition)):
            raise Http404
        yield found[0]


@router.get("/{slug:slug}/appeals", openapi_extra=shapes(gives=list[OpenAppeal]))
def appeals(request: HttpRequest, slug: str) -> list[OpenAppeal]:
    """Those not yet decided. A verdict is an event of the turn's report."""
    return [OpenAppeal.of(each) for each in open_hearings(desk_at(request, slug).visit)]


@router.post("/{slug:slug}/appeals", openapi_extra=shapes(takes=Appealing, gives=list[OpenAppeal]))
def appeal(request: HttpRequest, slug: str) -> list[OpenAppeal]:
    """Asks Glory for a state, after a battle at which you were present."""
    said = read(request, Appealing)
    with locked_desk(request, slug) as desk:
        battle = past_battle(desk.visit, said.turn, said.battle) if said.turn > 0 else None
        if not battle:
            raise RefusedError("No such battle was fought in that turn.")
        form = AppealForm(battle, {"state": said.state, "glory": said.glory, "deed": said.deed})
        if battle.bar and not form.is_valid():
            raise RefusedError(battle.bar)
        battle.lodge(**cleaned(form))
    return appeals(request, slug)


@router.post(
    "/{slug:slug}/appeals/{petition}/vote",
    openapi_extra=shapes(takes=Voting, gives=list[OpenAppeal]),
)
def vote_on_appeal(request: HttpRequest, slug: str, petition: int) -> list[OpenAppeal]:
    """Casts or changes your state's vote."""
    said = read(request, Voting)
    with _locked_hearing(request, slug, petition) as hearing:
        hearing.vote(said.aye)
    return appeals(request, slug)


@router.post("/{slug:slug}/appeals/{petition}/count", openapi_extra=shapes(gives=list[OpenAppeal]))
def count(request: HttpRequest, slug: str, petition: int) -> list[OpenAppeal]:
    """Has the vote counted without the silent."""
    with _locked_hearing(request, slug, petition) as hearing:
        hearing.count()
    return appeals(request, slug)
