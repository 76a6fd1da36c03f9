"""Battles that wait for the table. Every write answers with the list as it then stands."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Annotated, Self

from django.http import HttpRequest
from msgspec import Meta, Struct
from ninja import Router

from campaign_site.api.access import desk_at, locked_desk
from campaign_site.api.wire import cleaned, read, shapes
from campaign_site.campaigns.refusals import RefusedError, StaleError
from campaign_site.tabletop import booking, results
from campaign_site.tabletop.engagements import OpenBattle, open_battles
from campaign_site.tabletop.forms import BookingForm, DisputeForm, ResultForm
from campaign_site.tabletop.models import Side
from campaign_site.tabletop.preview import Preview
from rules.contests.clash import Winner
from rules.world.briefing import Men
from rules.world.ids import CantonId, LegionId

router = Router(tags=["tabletop"])

Moment = Annotated[datetime, Meta(tz=True)]


class Pending(Struct):
    """A result that has yet to count. A witness is not shown the `losses`."""

    reported_by: Side
    summary: str
    winner: Winner
    losses: dict[LegionId, int]
    objection: str

    @classmethod
    def of(cls, battle: OpenBattle) -> Self | None:
        if not (report := battle.shown_report):
            return None
        preview, fixture = Preview(battle, report), battle.fixture
        losses = {legion.id: lost for legion, lost, _ in preview.losses}
        side = Side(fixture.reported_by)
        return cls(side, preview.summary, report.winner, losses, fixture.objection)


class Booked(Struct):
    date: datetime
    venue: str
    # One side's proposal holds nothing until it is agreed.
    proposed_by: Side | None

    @classmethod
    def of(cls, battle: OpenBattle) -> Self | None:
        fixture = battle.fixture
        if not (fixture.date and battle.may_speak):
            return None
        proposer = Side(fixture.proposed_by) if fixture.proposed_by else None
        return cls(fixture.date, fixture.venue, proposer)


class TableBattle(Struct):
    """`seal` names the result as it now reads. `legions` and `refuges` are for those present."""

    id: str
    canton: CantonId
    stage: str
    side: Side | None
    default: str
    legions: dict[Side, tuple[LegionId, ...]]
    refuges: list[CantonId]
    booked: Booked | None
    result: Pending | None
    seal: str | None
    may_report: bool
    may_answer: bool

    @classmethod
    def of(cls, battle: OpenBattle) -> Self:
        present = battle.may_read
        return cls(
            id=battle.engagement.id,
            canton=battle.engagement.canton,
            stage=battle.stage,
            side=Side(battle.side) if battle.side else None,
            default=battle.default,
            legions={side: battle.party(side).legions for side in Side if present},
            refuges=[canton.id for canton in battle.refuges] if present else [],
            booked=Booked.of(battle),
            result=Pending.of(battle),
            seal=battle.seal if battle.side or battle.may_answer else None,
            may_report=bool(battle.side) and battle.may_report,
            may_answer=battle.may_answer,
        )


class Sealed(Struct, forbid_unknown_fields=True):
    seal: str


class Reporting(Sealed):
    """A legion left out of `losses` lost nobody."""

    winner: Winner
    losses: dict[LegionId, Men] = {}
    withdraw_to: CantonId | None = None


class Disputing(Sealed):
    objection: str


class Booking(Struct, forbid_unknown_fields=True):
    date: Moment
    venue: str = ""


class AnsweringDate(Struct, forbid_unknown_fields=True):
    """Agrees the `date` that you saw, or cancels it."""

    date: Moment
    agree: bool


@contextmanager
def _locked_battle(request: HttpRequest, slug: str, key: str) -> Iterator[OpenBattle]:
    with locked_desk(request, slug) as desk:
        battle = next((x for x in open_battles(desk.visit) if x.engagement.id == key), None)
        if not battle:
            raise StaleError("Nothing was done: no such battle is open.")
        yield battle


def _takes(body: type[Struct]) -> dict[str, object]:
    return shapes(takes=body, gives=list[TableBattle])


@router.get("/{slug:slug}/battles", openapi_extra=shapes(gives=list[TableBattle]))
def battles(request: HttpRequest, slug: str) -> list[TableBattle]:
    """Every engagement that is open on the table."""
    return [TableBattle.of(each) for each in open_battles(desk_at(request, slug).visit)]


@router.post("/{slug:slug}/battles/{key}/result", openapi_extra=_takes(Reporting))
def result(request: HttpRequest, slug: str, key: str) -> list[TableBattle]:
    """Enters a result for your side. The battle leaves the list once it counts."""
    said = read(request, Reporting)
    with _locked_battle(request, slug, key) as battle:
        results.check_may_report(battle)
        if not battle.side:
            raise RefusedError("An umpire's result is a ruling: make it on the battle's page.")
        if absent := sorted(said.losses.keys() - battle.engagement.legions):
            raise RefusedError(f"The legion {absent[0]!r} is not present.")
        typed = {"seal": said.seal, "winner": said.winner, "withdraw_to": said.withdraw_to}
        typed |= {f"lost-{legion}": str(men) for legion, men in said.losses.items()}
        cleaned(form := ResultForm(battle, typed))
        results.enter(battle, form.report(), said.seal)
    return battles(request, slug)


@router.post("/{slug:slug}/battles/{key}/confirm", openapi_extra=_takes(Sealed))
def confirm(request: HttpRequest, slug: str, key: str) -> list[TableBattle]:
    """Makes the other side's result count."""
    said = read(request, Sealed)
    with _locked_battle(request, slug, key) as battle:
        results.confirm(battle, said.seal)
    return battles(request, slug)


@router.post("/{slug:slug}/battles/{key}/dispute", openapi_extra=_takes(Disputing))
def dispute(request: HttpRequest, slug: str, key: str) -> list[TableBattle]:
    """Says what is wrong with the other side's result."""
    said = read(request, Disputing)
    with _locked_battle(request, slug, key) as battle:
        results.dispute(battle, said.seal, **cleaned(DisputeForm({"objection": said.objection})))
    return battles(request, slug)


@router.post("/{slug:slug}/battles/{key}/book", openapi_extra=_takes(Booking))
def book(request: HttpRequest, slug: str, key: str) -> list[TableBattle]:
    """Books a date, or proposes one if the battle is overdue."""
    said = read(request, Booking)
    with _locked_battle(request, slug, key) as battle:
        booking.book(battle, **cleaned(BookingForm({"date": said.date, "venue": said.venue})))
    return battles(request, slug)


@router.post("/{slug:slug}/battles/{key}/date", openapi_extra=_takes(AnsweringDate))
def answer_date(request: HttpRequest, slug: str, key: str) -> list[TableBattle]:
    """Agrees the other side's proposal, or cancels a date."""
    said = read(request, AnsweringDate)
    with _locked_battle(request, slug, key) as battle:
        (booking.agree if said.agree else booking.cancel)(battle, said.date)
    return battles(request, slug)
