"""Whole briefings: listed, begun, copied, uploaded, downloaded and deleted."""

import secrets

import msgspec
from django import forms
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.editor.drafts import editing, hold, keep, new_draft, own_draft, release
from campaign_site.editor.presets import PRESETS
from campaign_site.editor.uploads import reading, received, unpacked
from campaign_site.imports.pictures import read_picture
from campaign_site.imports.words import clipped
from campaign_site.players.access import signed_in
from rules.briefings import SHIPPED
from rules.briefings.parcel import FORMAT, Parcel
from rules.record import MOST_BYTES
from rules.world.briefing import Briefing


def shelf(request: HttpRequest) -> HttpResponse:
    drafts = signed_in(request).drafts.defer("content")
    context = {"drafts": drafts, "presets": PRESETS, "shipped": SHIPPED, "most": MOST_BYTES}
    return render(request, "editor/shelf.html", context)


def _source(request: HttpRequest) -> Briefing:
    if preset := PRESETS.get(request.POST.get("preset", "")):
        return preset.briefing()
    if not (shipped := SHIPPED.get(request.POST.get("shipped", ""))):
        raise RefusedError("Choose a preset or a briefing to start from.")
    first, last = shipped.states[0], shipped.states[-1]
    try:
        field = forms.IntegerField(min_value=first, max_value=last)
        return shipped.build(field.clean(request.POST.get("states", first)), secrets.token_hex())
    except forms.ValidationError:
        raise RefusedError(f"{shipped.name} takes {first} to {last} states.") from None


@require_POST
def begin(request: HttpRequest) -> HttpResponse:
    briefing = _source(request)
    with transaction.atomic():
        keep(draft := new_draft(signed_in(request)), briefing)
    return redirect(draft)


@require_POST
def copy(request: HttpRequest, pk: int) -> HttpResponse:
    with editing(request, pk) as original:
        draft = new_draft(signed_in(request))
        draft.grid, draft.picture_id = original.grid, original.picture_id
        keep(draft, replace(original.briefing, name=clipped(f"Copy of {original.name}")))
    return redirect(draft)


@require_POST
def upload(request: HttpRequest) -> HttpResponse:
    author = signed_in(request)
    with reading(request):
        parcel = unpacked(received(request, MOST_BYTES))
        picture = read_picture(parcel.picture) if parcel.picture else None
    with transaction.atomic():
        draft = new_draft(author)
        draft.picture = hold(author, picture) if picture else None
        keep(draft, parcel.briefing)
    if parcel.briefing.atlas.picture and not picture:
        messages.warning(request, "The file does not hold the map’s picture. Upload it again.")
    return redirect(draft)


def download(request: HttpRequest, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    parcel = Parcel(FORMAT, draft.outline, bytes(draft.picture.content) if draft.picture else None)
    response = HttpResponse(msgspec.json.encode(parcel), content_type="application/json")
    name = f"{slugify(draft.name) or 'briefing'}.json"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_POST
def delete(request: HttpRequest, pk: int) -> HttpResponse:
    with editing(request, pk) as draft:
        draft.delete()
        release(signed_in(request), draft.picture_id)
    messages.success(request, f"{draft.name} is deleted.")
    return redirect("editor:shelf")
