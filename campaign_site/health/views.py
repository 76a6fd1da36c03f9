from http import HTTPStatus

from django.contrib import messages
from django.contrib.admin.views.decorators import staff_member_required
from django.core.exceptions import PermissionDenied
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign_site.health.mailing import UnsentError, send_test_mail
from campaign_site.health.report import report
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.turns.clock import try_again


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    try:
        figures = report()
    except DatabaseError:
        figures = {"problems": ["The database cannot be read."]}
    is_well = not figures["problems"]
    status = HTTPStatus.OK if is_well else HTTPStatus.SERVICE_UNAVAILABLE
    return JsonResponse({"ok": is_well} | figures, status=status)


@require_POST
@staff_member_required
def test_mail(request: HttpRequest) -> HttpResponse:
    try:
        messages.success(request, send_test_mail(request.POST.get("address", "")))
    except UnsentError as error:
        messages.error(request, f"Not sent. {error}")
    return redirect("admin:index")


@campaign_page
def set_aside(request: HttpRequest, visit: Visit) -> HttpResponse:
    if request.method == "POST" and not visit.is_umpire:
        raise PermissionDenied
    if visit.turn.is_set_aside:
        if request.method != "POST":
            return page(request, visit, "health/set_aside.html")
        try_again(visit.sitting, "the umpire")
    return redirect(visit.url("play:game"))
