from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.gazette import dispatches
from campaign_site.gazette.dispatches import DispatchForm
from campaign_site.gazette.issues import Issue, latest_issue
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page


@require_safe
@campaign_page
def issue(request: HttpRequest, visit: Visit, number: int | None = None) -> HttpResponse:
    latest = latest_issue(visit.sitting)
    if number is not None and not 1 <= number <= latest:
        raise Http404
    form = None
    if number in (None, latest) and dispatches.may_send(visit):
        form = DispatchForm(initial={"text": dispatches.draft_of(visit), "turn": visit.turn.pk})
    return _front_page(request, visit, number or latest, form)


@require_POST
@campaign_page
def dispatch(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not dispatches.may_send(visit):
        raise RefusedError("The gazette is taking no dispatches from you in this campaign.")
    # Should it come back, it is for the turn that is open now.
    again = request.POST.dict() | {"turn": str(visit.turn.pk)}
    form = DispatchForm(again)
    if form.is_valid() and request.POST.get("turn") != again["turn"]:
        form.add_error("text", "That issue has gone to press. Send this again for the next.")
    if form.errors:
        latest = latest_issue(visit.sitting)
        return _front_page(request, visit, latest, form, HTTPStatus.UNPROCESSABLE_ENTITY)
    dispatches.send(visit, text := form.cleaned_data["text"])
    told = f"Your dispatch will be in issue {visit.turn.number}."
    messages.success(request, told if text else "You have no dispatch in the next issue.")
    return redirect(visit.url("gazette:issue"))


def _front_page(
    request: HttpRequest, visit: Visit, number: int, form: DispatchForm | None, status: int = 200
) -> HttpResponse:
    printed = Issue(visit.sitting, number) if number else None
    latest = latest_issue(visit.sitting)
    return page(
        request, visit, "gazette/issue.html", status, issue=printed, latest=latest, form=form
    )
