"""A chronicle, its file and its record: for those in the campaign, and by the shared link."""

from collections.abc import Callable
from typing import TypeVar, cast

from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaign_site.cantons.models import Picture
from campaign_site.chronicle.binding import SCRIPTS, STYLES, bound, data_url
from campaign_site.chronicle.models import Share
from campaign_site.chronicle.records import record_of
from campaign_site.chronicle.telling import tell
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page

T = TypeVar("T")

# Long enough for a link passed round a club; short enough that a changed name soon follows.
KEPT_SECONDS = 600


def _kept(make: Callable[[Sitting], T], sitting: Sitting) -> T:
    if not sitting.campaign.is_over:
        raise Http404
    key = f"chronicle/{make.__name__}/{sitting.campaign.slug}"
    return cast(T, cache.get_or_set(key, lambda: make(sitting), KEPT_SECONDS))


def _context(sitting: Sitting) -> dict[str, object]:
    return {
        "campaign": sitting.campaign,
        "chart": sitting.chart,
        "story": _kept(tell, sitting),
        "styles": STYLES,
        "scripts": SCRIPTS,
    }


def _attachment(sitting: Sitting, ending: str, content: str | bytes, kind: str) -> HttpResponse:
    name = f"{slugify(sitting.campaign.name, allow_unicode=True) or 'campaign'}-{ending}"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})


def _file(sitting: Sitting) -> HttpResponse:
    context = _context(sitting) | {"bound": bound()}
    if stored := Picture.objects.filter(pk=sitting.chart.atlas.picture).first():
        context["picture"] = data_url(stored.content_type, stored.content)
    html = render_to_string("chronicle/document.html", context)
    return _attachment(sitting, "chronicle.html", html, "text/html; charset=utf-8")


def _record(sitting: Sitting) -> HttpResponse:
    return _attachment(sitting, "record.json", _kept(record_of, sitting), "application/json")


def _picture(sitting: Sitting) -> HttpResponse:
    stored = get_object_or_404(Picture, pk=sitting.chart.atlas.picture)
    return HttpResponse(stored.content, stored.content_type)


PARTS = {"file": _file, "record": _record, "picture": _picture}


def _part(sitting: Sitting, part: str) -> HttpResponse:
    if part not in PARTS:
        raise Http404
    return PARTS[part](sitting)


@require_safe
@campaign_page
def read(request: HttpRequest, visit: Visit, part: str = "") -> HttpResponse:
    if part:
        return _part(visit.sitting, part)
    context = _context(visit.sitting)
    if share := Share.objects.filter(campaign=visit.campaign).first():
        context["address"] = settings.SITE_URL + share.get_absolute_url()
    return page(request, visit, "chronicle/page.html", 200, **context)


@require_POST
@campaign_page
def share(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not visit.campaign.is_over:
        raise Http404
    if "revoke" in request.POST:
        Share.objects.filter(campaign=visit.campaign).delete()
        messages.success(request, "The link no longer works.")
    else:
        Share.objects.get_or_create(campaign=visit.campaign)
    return redirect(visit.url("chronicle:read"))


@require_safe
@never_cache
def shared(request: HttpRequest, token: str, part: str = "") -> HttpResponse:
    sitting = Sitting(get_object_or_404(Sitting.open_turns(), campaign__share__token=token))
    if part:
        return _part(sitting, part)
    context = _context(sitting) | {"token": token, "picture": f"{request.path}picture/"}
    return render(request, "chronicle/document.html", context)
