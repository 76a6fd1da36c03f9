"""The one view behind every ruling's form."""

from http import HTTPStatus

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.rulings.forms import RulingForm
from campaign_site.umpire.acts.act import Act
from campaign_site.umpire.views.access import as_umpire, check_not_over


@campaign_page
def act(request: HttpRequest, visit: Visit, kind: type[Act]) -> HttpResponse:
    visit = as_umpire(visit, secret=kind.secret, before_start=kind.before_start)
    posted = request.method == "POST"
    if posted and RulingForm(visit, request.POST).is_repeat():
        messages.info(request, "That is done.")
        return redirect(visit.url("umpire:console"))
    check_not_over(visit)
    form = kind(visit, request.GET, request.POST if posted else None)
    if not posted:
        return page(request, visit, form.template, form=form)
    if form.is_stale:
        form = kind(visit, request.GET, initial={"reason": request.POST.get("reason")})
        return page(request, visit, form.template, HTTPStatus.CONFLICT, form=form, stale=True)
    if form.is_valid() and (done := _rule(form)):
        messages.success(request, done)
        return redirect(form.next_url)
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, visit, form.template, status, form=form)


def _rule(form: Act) -> str | None:
    """A refusal goes on the form, so that what was typed is kept."""
    try:
        with transaction.atomic():
            return form.rule()
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return None
