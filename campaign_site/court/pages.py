"""The way into the court's pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.court.rooms import ROOMS
from campaign_site.court.steward import Steward, conducts
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.orders.forms import TurnForm
from campaign_site.play.frame import page
from rules.world.play import Order


def court_page(
    view: Callable[[HttpRequest, Steward], HttpResponse],
) -> Callable[..., HttpResponseBase]:
    """Whoever conducts no court gets one page, of what they may know. A POST names its turn."""

    @wraps(view)
    def admit(request: HttpRequest, visit: Visit) -> HttpResponse:
        if not visit.view.court:
            raise Http404
        desk = Desk(visit)
        if request.method == "POST":
            desk.check_turn(TurnForm(request.POST).read()["turn"])
        if conducts(desk):
            return view(request, Steward(desk))
        if request.method == "POST":
            raise RefusedError("Only the first command of a state in play conducts its court.")
        return page(request, desk, "court/gallery.html")

    return campaign_page(admit)


def show(request: HttpRequest, steward: Steward, name: str, **context: Any) -> HttpResponse:
    return page(request, steward.desk, f"court/{name}", steward=steward, **context)


def go_back(request: HttpRequest, steward: Steward, news: str) -> HttpResponse:
    """To the room named in the query, or to the hall."""
    messages.success(request, news)
    rooms = (room.page for room in ROOMS if room.page == request.GET.get("back"))
    return redirect(steward.desk.visit.url(next(rooms, "court:hall")))


def save(
    request: HttpRequest, steward: Steward, order: Order, slot: int | None = None
) -> HttpResponse:
    desk = steward.desk
    slot = desk.give(desk.visit.turn.pk, order, slot)
    return go_back(request, steward, f"Order {slot}: {desk.teller.order(order)}.")
