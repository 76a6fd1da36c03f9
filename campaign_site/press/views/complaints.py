from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.press import complaints, reading
from campaign_site.press.parties import REPORTED, channels_of
from campaign_site.press.views.drafts import Draft, submitted


@campaign_page
def report(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    message, draft = reading.find(visit, key), Draft()
    judge = "the site's operator" if complaints.goes_to_operator(visit, message) else "the umpire"
    if request.method == "POST":
        draft = submitted(request, lambda reason, _: complaints.report(visit, key, reason))
        if not draft.refusal:
            messages.success(request, f"The message has been reported to {judge}.")
            return redirect(visit.url("press:channels" if visit.seat else "press:reported"))
    return page(
        request,
        visit,
        "press/report.html",
        draft.status,
        message=reading.ShownMessage.of(message),
        judge=judge,
        draft=draft,
        longest=complaints.LONGEST_REASON,
    )


@require_safe
@campaign_page
def reported(request: HttpRequest, visit: Visit) -> HttpResponse:
    theirs = complaints.for_umpire(visit)
    reading.mark_read(visit, REPORTED)
    pages = Paginator(theirs, reading.A_PAGE).get_page(request.GET.get("page"))
    channels = channels_of(visit).values()
    return page(request, visit, "press/reported.html", pages=pages, channels=channels)


@require_POST
@campaign_page
def settle(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    chosen = complaints.for_umpire(visit).filter(key=key)
    complaints.settle(chosen, strike="strike" in request.POST)
    return redirect(visit.url("press:reported"))
