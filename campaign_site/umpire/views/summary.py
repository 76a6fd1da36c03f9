from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.frame import drawn, page
from campaign_site.umpire.summary import Summary


@require_safe
@campaign_page
def summary(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.state:
        return redirect(visit.campaign)
    desk = Desk(visit)
    return page(request, desk, "umpire/summary.html", summary=Summary(desk), map=drawn(visit))
