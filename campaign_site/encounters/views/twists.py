"""The list of encounters on their map."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import drawn, page


@require_safe
@campaign_page
def encounters(request: HttpRequest, visit: Visit) -> HttpResponse:
    return page(request, visit, "encounters/list.html", map=drawn(visit))
