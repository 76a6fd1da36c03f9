"""Rituals and event cards, and aiming either."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign_site.court.aiming import AimForm, Aiming
from campaign_site.court.pages import court_page, save, show
from campaign_site.court.questions import asked_on
from campaign_site.court.steward import Steward
from campaign_site.play.frame import drawn
from campaign_site.play.planning import Plan
from rules.court.deck import hand_limit


@require_safe
@court_page
def rituals(request: HttpRequest, steward: Steward) -> HttpResponse:
    """A power raised by an order already given opens its rituals to the slots after it."""
    household = steward.after.household(steward.state)
    printed = steward.codex.catalogue.rituals
    known = [key for key, each in printed.items() if each.level <= household.level(each.power)]
    locked = [(key, ritual) for key, ritual in printed.items() if key not in known]
    spells = [Aiming(steward, key) for key in known]
    return show(request, steward, "rituals.html", spells=spells, locked=locked)


@require_safe
@court_page
def hand(request: HttpRequest, steward: Steward) -> HttpResponse:
    regents = steward.view.regent_order()
    return show(
        request,
        steward,
        "hand.html",
        spells=[Aiming(steward, key) for key in steward.household.hand],
        limit=hand_limit(steward.view, steward.state),
        next_drawn=steward.view.turn + (regents.index(steward.state) or len(regents)),
        asked=asked_on(steward.desk, "discard"),
    )


@court_page
def aim(request: HttpRequest, steward: Steward) -> HttpResponse:
    aiming = Aiming(steward, request.GET.get("spell", ""))
    if request.method == "POST":
        return save(request, steward, AimForm(aiming, request.POST).order())
    chart = drawn(steward.desk.visit, marks=Plan(steward.desk).marks)
    return show(request, steward, "aim.html", aiming=aiming, map=chart)
