"""A chronicle, its file and its record: for those in the campaign, and by the shared link."""

from collections.abc import Callable
from typing import cast

import zstandard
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
from campaign_site.splicing import spliced

# Long enough for a link passed round a club; short enough that a changed name soon follows.
KEPT_SECONDS = 600


def _kept(name: str, make: Callable[[], bytes], sitting: Sitting) -> bytes:
    """Compressed, since the cache writes and reads its values as text."""
    if not sitting.campaign.is_over:
        raise Http404
    key = f"chronicle/{name}.zst/{sitting.campaign.slug}"
    packed = cache.get_or_set(key, lambda: zstandard.compress(make()), KEPT_SECONDS)
    return zstandard.decompress(cast(bytes, packed))


def _story(sitting: Sitting) -> bytes:
    return _kept("story", lambda: tell(sitting).encode(), sitting)


def _context(sitting: Sitting) -> dict[str, object]:
    return {
        "campaign": sitting.campaign,
        "chart": sitting.chart,
        "styles": STYLES,
        "scripts": SCRIPTS,
    }


def _attachment(sitting: Sitting, ending: str, content: str | bytes, kind: str) -> HttpResponse:
    name = f"{slugify(sitting.campaign.name, allow_unicode=True) or 'campaign'}-{ending}"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, kind, headers={"Content-Disposition": disposition})


def _file(sitting: Sitting) -> HttpResponse:
    story, context = _story(sitting), _context(sitting) | {"bound": bound()}
    if stored := Picture.objects.filter(pk=sitting.chart.atlas.picture).first():
        context["picture"] = data_url(stored.content_type, stored.content)
    html = render_to_string("chronicle/document.html", context)
    return spliced(_attachment(sitting, "chronicle.html", html, "text/html; charset=utf-8"), story)


def _record(sitting: Sitting) -> HttpResponse:
    record = _kept("record", lambda: record_of(sitting), sitting)
    return _attachment(sitting, "record.json", record, "application/json")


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
    story, context = _story(visit.sitting), _context(visit.sitting)
    if share := Share.objects.filter(campaign=visit.campaign).first():
        context["address"] = settings.SITE_URL + share.get_absolute_url()
    return spliced(page(request, visit, "chronicle/page.html", 200, **context), story)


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
    story = _story(sitting)
    context = _context(sitting) | {"token": token, "picture": f"{request.path}picture/"}
    return spliced(render(request, "chronicle/document.html", context), story)
