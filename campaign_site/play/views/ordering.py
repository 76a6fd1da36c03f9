"""Giving, moving and clearing orders; replies; Ready."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.orders.forms import OrderForm, ReadyForm, ReplyForm, SlotForm
from campaign_site.orders.menus import HOUSED, Menu, menus, options, world_before
from campaign_site.play.frame import drawn, page
from campaign_site.play.planning import Plan
from campaign_site.turns.clock import declare_ready
from rules.field.marching import March
from rules.field.routes import routes_to

MOST_ROUTES = 12


def _sheet(request: HttpRequest, desk: Desk, latest: int | None = None) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return page(request, desk, "play/sheet.html#saved", plan=Plan(desk), latest=latest)
    return redirect(desk.visit.url("play:game"))


@require_POST
@campaign_page
def give(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk, said = Desk(visit), OrderForm(request.POST).read()
    return _sheet(request, desk, desk.give(said["turn"], said["order"], said["slot"]))


@require_POST
@campaign_page
def clear(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk, said = Desk(visit), SlotForm(request.POST).read()
    desk.clear(said["turn"], said["slot"])
    return _sheet(request, desk)


@require_POST
@campaign_page
def swap(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Swaps a slot with the one after it."""
    desk, said = Desk(visit), SlotForm(request.POST).read()
    desk.swap(said["turn"], said["slot"], said["slot"] + 1)
    return _sheet(request, desk)


@require_POST
@campaign_page
def ready(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk, said = Desk(visit), ReadyForm(request.POST).read()
    declare_ready(desk, said["turn"], said["ready"])
    return _sheet(request, desk)


@require_POST
@campaign_page
def reply(request: HttpRequest, visit: Visit) -> HttpResponse:
    said = ReplyForm(request.POST).read()
    Desk(visit).reply(said["turn"], said["reply"])
    return redirect(visit.url("play:diplomacy"))


@require_safe
@campaign_page
def choose(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Every order as a plain list: for one legion, or for the state.

    Each order is forecast by closing the turn, so only one menu is filled, and others on request.
    """
    desk, is_part = Desk(visit), request.headers.get("HX-Request")
    if not desk.may_order:
        if is_part:
            raise Http404
        return redirect(visit.url("play:game"))
    legions = {legion.id: legion for legion in visit.view.legions_of(desk.command)}
    key, goal = request.GET.get("legion"), request.GET.get("to")
    slot = next(
        (n for n in range(1, len(desk.orders) + 1) if str(n) == request.GET.get("slot")), None
    )
    if key is not None and key not in legions:
        raise Http404
    world = world_before(desk, slot or desk.slot_for(March(key or "", ())))
    if key and goal and key in world.legions:
        routes = routes_to(world, world.legions[key], goal)[:MOST_ROUTES]
        marches = [March(key, route.path, route.forced) for route in routes]
        offered = [Menu("routes", "Routes", options(desk, world, marches))]
    else:
        offered = menus(desk, world, key, HOUSED)
    wanted = request.GET.get("menu") or (offered[0].key if key and offered else "")
    opened = next((menu for menu in offered if menu.key == wanted), None)
    if is_part:
        return page(request, desk, "play/choose.html#options", menu=opened, slot=slot)
    return page(
        request,
        desk,
        "play/choose.html",
        map=drawn(visit, marks=Plan(desk).marks),
        slot=slot,
        legions=[(legion, visit.view.board[legion.canton].name) for legion in legions.values()],
        legion=legions.get(key or ""),
        menus=offered,
        opened=opened,
    )
