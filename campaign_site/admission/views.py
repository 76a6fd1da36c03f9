from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from campaign_site.admission.models import Invitation
from campaign_site.players.access import has_account


@require_safe
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    """Only signing up spends the link, since mail scanners open links."""
    if has_account(request.user):
        return redirect("lobby:home")
    if Invitation.live().filter(token=token).exists():
        return redirect("account_signup")
    return render(request, "admission/spent.html", status=HTTPStatus.GONE)
