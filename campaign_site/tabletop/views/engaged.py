"""An open engagement: its sheet, its date and its result."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.rulings.forms import RulingForm
from campaign_site.tabletop import booking, results
from campaign_site.tabletop.engagements import OpenBattle, open_battles
from campaign_site.tabletop.forms import BookingForm, DisputeForm, ResultForm, SeenDateForm
from campaign_site.tabletop.past import past_battle
from campaign_site.tabletop.preview import Preview
from campaign_site.tabletop.sheet import Sheet


def battle_page(
    view: Callable[[HttpRequest, OpenBattle], HttpResponse],
) -> Callable[..., HttpResponseBase]:
    """An old link, or a second press of the button that settled it, leads to what became of it."""

    @wraps(view)
    def find(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
        for battle in open_battles(visit):
            if battle.engagement.id == key:
                return view(request, battle)
        turn = (
            visit.campaign.fixtures.filter(battle=key).values_list("counted_on", flat=True).first()
        )
        if turn and (past := past_battle(visit, turn, key)):
            messages.info(request, "This battle is settled. Here is the result that counts.")
            return redirect(past.url)
        messages.info(request, "That battle is no longer open.")
        return redirect(visit.url("tabletop:battles"))

    return campaign_page(find)


def _show(request: HttpRequest, battle: OpenBattle, status: int = 200, **sent: Any) -> HttpResponse:
    context = {
        "battle": battle,
        "preview": Preview(battle, report) if (report := battle.shown_report) else None,
        "booking": BookingForm(initial={"venue": battle.fixture.venue}),
        "dispute": DisputeForm(),
        "ruling": RulingForm(battle.visit),
    }
    return page(request, battle.visit, "tabletop/engagement.html", status, **context | sent)


def _onward(request: HttpRequest, battle: OpenBattle, message: str) -> HttpResponse:
    """To the battle as it now stands, open or fought."""
    sitting = battle.visit.sitting
    if battle.engagement in sitting.world.engagements:
        messages.success(request, message)
        return redirect(battle.url)
    messages.success(request, "The result counts.")
    return redirect(battle.visit.url("tabletop:fought", sitting.turn.number, battle.engagement.id))


@require_safe
@battle_page
def engagement(request: HttpRequest, battle: OpenBattle) -> HttpResponse:
    return _show(request, battle)


@require_safe
@battle_page
def sheet(request: HttpRequest, battle: OpenBattle) -> HttpResponse:
    if not battle.may_read:
        raise PermissionDenied("The battle sheet is for those present.")
    return page(request, battle.visit, "tabletop/sheet.html", battle=battle, sheet=Sheet(battle))


@require_POST
@battle_page
def book(request: HttpRequest, battle: OpenBattle) -> HttpResponse:
    battle.check_voice()
    form, player = BookingForm(request.POST), battle.visit.player
    with timezone.override(player.zone if player else None):
        if not form.is_valid():
            return _show(request, battle, 422, booking=form)
    booking.book(battle, **form.cleaned_data)
    return _onward(request, battle, "The date is saved.")


@require_POST
@battle_page
def answer_date(request: HttpRequest, battle: OpenBattle) -> HttpResponse:
    form, agreed = SeenDateForm(request.POST), "agree" in request.POST
    if not form.is_valid():
        raise RefusedError("Nothing was done: that form named no date.")
    (booking.agree if agreed else booking.cancel)(battle, form.cleaned_data["seen"])
    return _onward(request, battle, f"The date is {'agreed' if agreed else 'cancelled'}.")


@battle_page
def result(request: HttpRequest, battle: OpenBattle) -> HttpResponse:
    """The figures, then the points that they give, then the sending."""
    results.check_may_report(battle)
    visit, sending = battle.visit, "send" in request.POST
    form = ResultForm(battle, request.POST or None)
    if not form.is_valid() or "change" in request.POST:
        status = 422 if form.errors else 200
        return page(request, visit, "tabletop/result.html", status, battle=battle, form=form)
    report, seal = form.report(), form.cleaned_data["seal"]
    initial = {} if battle.fixture.reported_by else {"reason": "As fought on the table."}
    ruling = RulingForm(visit, request.POST if sending else None, initial=initial)
    if sending and not battle.is_judge:
        results.enter(battle, report, seal)
    elif not ruling.is_valid():
        context = {
            "battle": battle,
            "form": form,
            "ruling": ruling,
            "preview": Preview(battle, report),
        }
        return page(request, visit, "tabletop/check.html", 422 if sending else 200, **context)
    elif ruling.is_new():
        results.rule(battle, report, seal, ruling)
    return _onward(request, battle, "The result is sent for confirmation.")


@require_POST
@battle_page
def confirm(request: HttpRequest, battle: OpenBattle) -> HttpResponse:
    results.confirm(battle, request.POST.get("seal", ""))
    return _onward(request, battle, "The result is confirmed.")


@require_POST
@battle_page
def dispute(request: HttpRequest, battle: OpenBattle) -> HttpResponse:
    form = DisputeForm(request.POST)
    if not form.is_valid():
        return _show(request, battle, 422, dispute=form)
    results.dispute(battle, request.POST.get("seal", ""), form.cleaned_data["objection"])
    return _onward(request, battle, "The result is disputed.")


@require_POST
@battle_page
def settle(request: HttpRequest, battle: OpenBattle) -> HttpResponse:
    if not battle.is_judge:
        raise PermissionDenied("Only an umpire with no seat can have a battle settled.")
    form = RulingForm(battle.visit, request.POST)
    if not form.is_valid():
        return _show(request, battle, 422, ruling=form)
    if form.is_new():
        results.settle(battle, form)
    return _onward(request, battle, "That ruling was made already.")
