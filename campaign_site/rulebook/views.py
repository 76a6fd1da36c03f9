from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.rulebook.editions import Edition, opened_at, shipped_edition
from rules.briefings import SHIPPED


@require_safe
def shelf(request: HttpRequest) -> HttpResponse:
    return render(request, "rulebook/shelf.html")


@require_safe
def shipped(request: HttpRequest, briefing: str, chapter: str = "") -> HttpResponse:
    if briefing not in SHIPPED:
        raise Http404
    context = opened_at(shipped_edition(briefing), chapter)
    return render(request, "rulebook/public.html", context | {"game": SHIPPED[briefing].name})


@require_safe
@campaign_page
def campaign(request: HttpRequest, visit: Visit, chapter: str = "") -> HttpResponse:
    view = visit.view
    edition = Edition(visit.campaign.theme, view.settings, view.codex if view.court else None)
    return page(request, visit, "rulebook/campaign.html", **opened_at(edition, chapter))
