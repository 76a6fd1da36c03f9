from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaign_site.campaigns.refusals import StaleError
from campaign_site.cover import voting
from campaign_site.cover.ballots import Ballot, Kind
from campaign_site.cover.forms import ExtensionForm, MotionForm, VoteForm
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.frame import page


@campaign_page
def move(request: HttpRequest, visit: Visit, kind: str) -> HttpResponse:
    desk, initial = Desk(visit), {"turn": visit.turn.pk, "head": visit.steps_heard}
    form = (ExtensionForm if kind == Kind.EXTEND else MotionForm)(
        request.POST or None, initial=initial
    )
    said = form.cleaned_data if form.is_valid() else None
    if said and visit.campaign.motions.filter(token=said["token"]).exists():
        return redirect(visit.url("cover:clock"))
    motion = voting.draft(desk, kind, request.GET.get("seat"))
    if not said:
        voting.check_motion(ballot := Ballot(desk, motion))
        status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
        return page(request, desk, "cover/motion.html", status, form=form, ballot=ballot)
    desk.check_turn(said["turn"])
    if motion.costs and said["head"] != initial["head"]:
        raise StaleError("No vote was called: the penalties may have changed since you saw them.")
    motion.token, motion.reason = said["token"], said["reason"]
    motion.extension = said.get("extension")
    messages.success(request, voting.move(desk, motion))
    return redirect(visit.url("cover:clock"))


@require_POST
@campaign_page
def vote(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk, form = Desk(visit), VoteForm(request.POST)
    if not form.is_valid():
        raise Http404
    said = form.cleaned_data
    messages.success(request, voting.vote(desk, said["motion"], said["aye"]))
    return redirect(visit.url("cover:clock"))
