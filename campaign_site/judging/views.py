"""The one view behind every ruling's form."""

from http import HTTPStatus

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.judging.access import as_umpire, check_not_over
from campaign_site.judging.act import Act
from campaign_site.play.frame import drawn, page
from campaign_site.rulings.forms import RulingForm


@campaign_page
def act(request: HttpRequest, visit: Visit, /, kind: type[Act], **parts: str) -> HttpResponse:
    visit = as_umpire(visit, secret=kind.secret, before_start=kind.before_start)
    posted = request.method == "POST"
    if posted and RulingForm(visit, request.POST).is_repeat():
        messages.info(request, "That is done.")
        return redirect(visit.url(kind.home))
    check_not_over(visit)
    about = request.GET.dict() | parts
    form = kind(visit, about, request.POST if posted else None)
    if not posted:
        return _page(request, form)
    if form.is_stale:
        form = kind(visit, about, initial={"reason": request.POST.get("reason")})
        return _page(request, form, HTTPStatus.CONFLICT)
    if form.is_valid() and (done := _rule(form)):
        messages.success(request, done)
        return redirect(form.next_url)
    return _page(request, form, HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK)


def _page(request: HttpRequest, form: Act, status: HTTPStatus = HTTPStatus.OK) -> HttpResponse:
    visit, stale = form.visit, status == HTTPStatus.CONFLICT
    chart = drawn(visit) if form.on_map else ""
    # A template would take a field named "title" for the form's own.
    context = {"form": form, "title": form.title, "stale": stale, "map": chart}
    return page(request, visit, form.template, status, **context)


def _rule(form: Act) -> str | None:
    """A refusal goes on the form, so that what was typed is kept."""
    try:
        with transaction.atomic():
            return form.rule()
    except RefusedError as refusal:
        form.add_error(None, str(refusal))
        return None
