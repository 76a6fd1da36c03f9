"""The order sheet. Every write answers with the sheet as it then stands."""

from typing import Any, Self

from django.http import Http404, HttpRequest
from msgspec import Struct
from ninja import Router

from campaign_site.api.access import desk_at, locked_desk
from campaign_site.api.wire import Said, read, shapes
from campaign_site.campaigns.refusals import RefusedError
from campaign_site.orders.desk import Desk
from campaign_site.orders.menus import menus, world_before
from campaign_site.play import resigning
from campaign_site.reports.accounts import Account
from campaign_site.turns.clock import declare_ready
from rules.field.marching import March
from rules.kinds import AnyOrder, AnyReply
from rules.world.ids import CantonId, LegionId

router = Router(tags=["orders"])


class Forecast(Struct):
    """An order, and what it would do if nobody else moved."""

    order: AnyOrder
    label: str
    price: str
    forecast: list[str]
    warnings: list[str]
    would_fail: bool

    @classmethod
    def of(cls, account: Account, **more: Any) -> Self:
        told = account.label, account.price, account.forecast, account.warnings
        return cls(account.order, *told, bool(account.failure), **more)


class Saved(Forecast):
    slot: int


class Question(Struct):
    """Send one of `answers` to reply. `answered` is the one that you have saved."""

    text: str
    answers: list[AnyReply]
    answered: AnyReply | None


class Sheet(Struct):
    turn_id: int
    ready: bool
    slots: int
    orders: list[Saved]
    questions: list[Question]


class Giving(Said):
    """With no slot, it takes that of the order it replaces, or else the first that is free."""

    order: AnyOrder
    slot: int | None = None


class Sending(Said):
    legion: LegionId
    goal: CantonId


class Clearing(Said):
    slot: int


class Swapping(Said):
    slots: tuple[int, int]


class Replying(Said):
    reply: AnyReply


class Declaring(Said):
    ready: bool = True


def _questions(desk: Desk) -> list[Question]:
    return [
        Question(desk.teller.question(asked), list(asked.options), desk.reply_on(asked.topic))
        for asked in desk.questions
    ]


def _sheet(desk: Desk) -> Sheet:
    accounts = desk.rehearse(desk.orders)[1] if desk.may_order else []
    orders = [Saved.of(account, slot=account.slot) for account in accounts]
    return Sheet(desk.visit.turn.pk, desk.sheet.ready, len(desk.orders), orders, _questions(desk))


def _check_slot(desk: Desk, slot: int | None) -> None:
    if slot is not None and desk.may_order and not 1 <= slot <= len(desk.orders):
        raise RefusedError(f"Your slots are numbered from 1 to {len(desk.orders)}.")


@router.get("/{slug:slug}/options", openapi_extra=shapes(gives=list[Forecast]))
def options(
    request: HttpRequest, slug: str, legion: str | None = None, slot: int | None = None
) -> list[Forecast]:
    """The orders on offer, priced as if given in `slot`: all of them, or one legion's."""
    desk = desk_at(request, slug)
    if not desk.may_order:
        return []
    _check_slot(desk, slot)
    ours = [each.id for each in desk.visit.view.legions_of(desk.command)]
    if legion is not None and legion not in ours:
        raise Http404
    offered = []
    for key in [legion] if legion else [*ours, None]:
        world = world_before(desk, slot or desk.slot_for(March(key or "", ())))
        offered += [
            Forecast.of(o.account) for menu in menus(desk, world, key) for o in menu.options
        ]
    return offered


@router.get("/{slug:slug}/orders", openapi_extra=shapes(gives=Sheet))
def orders(request: HttpRequest, slug: str) -> Sheet:
    """What you have saved for the open turn, and the questions put to you."""
    return _sheet(desk_at(request, slug))


@router.post("/{slug:slug}/orders", openapi_extra=shapes(takes=Giving, gives=Sheet))
def give(request: HttpRequest, slug: str) -> Sheet:
    """Saves an order. It runs when the turn closes, whether or not you are ready."""
    said = read(request, Giving)
    with locked_desk(request, slug) as desk:
        _check_slot(desk, said.slot)
        desk.give(said.turn_id, said.order, said.slot)
        return _sheet(desk)


@router.post("/{slug:slug}/orders/far", openapi_extra=shapes(takes=Sending, gives=Sheet))
def send_far(request: HttpRequest, slug: str) -> Sheet:
    """Plans a march of several turns. Each turn's leg appears on the sheet as an order."""
    said = read(request, Sending)
    with locked_desk(request, slug) as desk:
        desk.send_far(said.turn_id, said.legion, said.goal)
        return _sheet(desk)


@router.post("/{slug:slug}/orders/clear", openapi_extra=shapes(takes=Clearing, gives=Sheet))
def clear(request: HttpRequest, slug: str) -> Sheet:
    """Empties a slot."""
    said = read(request, Clearing)
    with locked_desk(request, slug) as desk:
        desk.clear(said.turn_id, said.slot)
        return _sheet(desk)


@router.post("/{slug:slug}/orders/swap", openapi_extra=shapes(takes=Swapping, gives=Sheet))
def swap(request: HttpRequest, slug: str) -> Sheet:
    """Exchanges what two slots hold. Either may be empty."""
    said = read(request, Swapping)
    with locked_desk(request, slug) as desk:
        desk.swap(said.turn_id, *said.slots)
        return _sheet(desk)


@router.post("/{slug:slug}/replies", openapi_extra=shapes(takes=Replying, gives=Sheet))
def reply(request: HttpRequest, slug: str) -> Sheet:
    """Answers one of the sheet's questions, or changes the answer."""
    said = read(request, Replying)
    with locked_desk(request, slug) as desk:
        desk.reply(said.turn_id, said.reply)
        return _sheet(desk)


@router.post("/{slug:slug}/ready", openapi_extra=shapes(takes=Declaring, gives=Sheet))
def ready(request: HttpRequest, slug: str) -> Sheet:
    """Declares you ready, or not. The turn closes soon after everyone is."""
    said = read(request, Declaring)
    with locked_desk(request, slug) as desk:
        declare_ready(desk, said.turn_id, said.ready)
        return _sheet(desk)


@router.post("/{slug:slug}/resign", openapi_extra=shapes(takes=Said, gives=Sheet))
def resign(request: HttpRequest, slug: str) -> Sheet:
    """Gives your state up for good."""
    said = read(request, Said)
    with locked_desk(request, slug) as desk:
        resigning.resign(desk, said.turn_id)
    return orders(request, slug)
