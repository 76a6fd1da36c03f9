"""What the battle's page and the standoff's have in common."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRefresh

from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.orders.forms import TurnForm


def answer_poll(request: HttpRequest, stage: str) -> HttpResponse | None:
    """An open page says what it is `showing`, and is reloaded only once that has passed."""
    if "showing" not in request.GET:
        return None
    if request.GET["showing"] == stage:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    return HttpResponseClientRefresh()


def check_turn(request: HttpRequest, visit: Visit) -> None:
    Desk(visit).check_turn(TurnForm(request.POST).read()["turn"])
