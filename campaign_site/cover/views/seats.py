"""What a player does with their own seat."""

from http import HTTPStatus

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cover.forms import LeaveForm, OfferForm
from campaign_site.cover.leave import own_seat, set_leave
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.frame import page
from campaign_site.umpire.models import Summons
from campaign_site.umpire.seating import seek_substitute


def _asking(request: HttpRequest, desk: Desk, template: str, form: forms.Form) -> HttpResponse:
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, desk, template, status, form=form)


@campaign_page
def holiday(request: HttpRequest, visit: Visit) -> HttpResponse:
    own_seat(desk := Desk(visit))
    form = LeaveForm(visit.campaign, request.POST or None)
    if not form.is_valid():
        return _asking(request, desk, "cover/holiday.html", form)
    desk.greet()
    set_leave(desk, form.cleaned_data["back"])
    messages.success(request, "The caretaker has your seat. Enjoy your holiday.")
    return redirect(visit.url("cover:clock"))


@require_POST
@campaign_page
def back(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk = Desk(visit)
    desk.greet()
    set_leave(desk, None)
    messages.success(request, "Welcome back. The seat is yours.")
    return redirect(visit.url("umpire:summary"))


@campaign_page
def offer(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat, form = own_seat(desk := Desk(visit)), OfferForm(request.POST or None)
    if Summons.live().filter(seat=seat).exclude(by=str(seat)).exists():
        raise RefusedError("A substitute is being sought for your seat already.")
    if not form.is_valid():
        return _asking(request, desk, "cover/offer.html", form)
    said = form.cleaned_data
    seek_substitute(seat, said["reason"], listed=said["listed"], by=str(seat))
    messages.success(request, "The seat is yours until someone accepts.")
    return redirect(visit.url("cover:clock"))


@require_POST
@campaign_page
def withdraw(request: HttpRequest, visit: Visit) -> HttpResponse:
    seat = own_seat(Desk(visit))
    visit.campaign.summonses.filter(seat=seat, by=str(seat)).delete()
    messages.info(request, "Your offer is withdrawn.")
    return redirect(visit.url("cover:clock"))
