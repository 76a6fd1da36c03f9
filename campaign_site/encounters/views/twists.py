"""The list of encounters on their map, and the umpire's rulings on twists."""

from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cantons.drawing.marks import Marks
from campaign_site.encounters.rulings import AnnounceForm, ContestRuling, TwistRuling
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import drawn, page
from campaign_site.rulings.forms import RulingForm


@require_safe
@campaign_page
def encounters(request: HttpRequest, visit: Visit) -> HttpResponse:
    marks = Marks(spots=[twist.canton for twist in visit.view.twists.values()])
    return page(request, visit, "encounters/list.html", map=drawn(visit, marks=marks))


@campaign_page
def announce(request: HttpRequest, visit: Visit) -> HttpResponse:
    wanted = {key: request.GET.get(key, "") for key in ("story", "canton", "prize")}
    return _ruling(request, visit, lambda data: AnnounceForm(visit, data, wanted))


@campaign_page
def rule_on(
    request: HttpRequest, visit: Visit, key: str, kind: type[ContestRuling]
) -> HttpResponse:
    return _ruling(request, visit, lambda data: kind(visit, data, key))


def _ruling(
    request: HttpRequest, visit: Visit, build: Callable[[Any], TwistRuling]
) -> HttpResponse:
    if visit.is_impartial and visit.campaign.is_over:
        raise RefusedError("The campaign is over.")
    if not visit.is_judge:
        raise PermissionDenied("Only an umpire with no seat rules on twists.")
    posted, done = request.method == "POST", redirect(visit.url("encounters:list"))
    if posted and RulingForm(visit, request.POST).is_repeat():
        return done
    form = build(request.POST if posted else None)
    if form.is_valid() and form.is_new():
        messages.success(request, form.rule())
        return done
    status = HTTPStatus.UNPROCESSABLE_ENTITY if posted else HTTPStatus.OK
    return page(request, visit, form.template, status, form=form, map=lambda: drawn(visit))
