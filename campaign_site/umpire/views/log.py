from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.rulings.reading import entries, readable, rulings_of

RULINGS_A_PAGE = 25


@require_safe
@campaign_page
def log(request: HttpRequest, visit: Visit) -> HttpResponse:
    pages = Paginator(readable(visit), RULINGS_A_PAGE).get_page(request.GET.get("page"))
    shown = entries(visit, rulings_of(visit).filter(pk__in=list(pages)))
    return page(request, visit, "rulings/log.html", entries=shown, pages=pages)
