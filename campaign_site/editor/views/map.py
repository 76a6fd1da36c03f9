"""The map editor's page, its saves and its picture."""

from http import HTTPStatus

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.utils.cache import patch_cache_control
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cantons.drawing.sprite import sprite_url
from campaign_site.cantons.models import Picture
from campaign_site.editor.check import remarks
from campaign_site.editor.drafts import MOST_CONTENT_BYTES, editing, hold, keep, own_draft, release
from campaign_site.editor.mapping import Patch, as_given, explicit
from campaign_site.editor.models import Draft
from campaign_site.editor.uploads import reading, received
from campaign_site.editor.views.frame import page, to_the_map
from campaign_site.imports.limits import MOST_GEOJSON_BYTES, MOST_PICTURE_BYTES
from campaign_site.imports.pictures import read_picture
from campaign_site.players.access import signed_in
from campaign_site.splicing import spliced
from rules.world.atlas import Atlas
from rules.world.briefing import MOST_CANTONS, MOST_MEN

TOOLS = (
    "select", "picture", "grid", "towns", "links", "terrain", "owners", "strongholds", "legions",
    "erase",
)  # fmt: skip
LIMITS = {
    "picture": MOST_PICTURE_BYTES,
    "regions": MOST_GEOJSON_BYTES,
    "cantons": MOST_CANTONS,
    "men": MOST_MEN,
}


def editor(request: HttpRequest, pk: int) -> HttpResponse:
    draft = own_draft(request, pk)
    context = {"sprite": sprite_url(), "tools": TOOLS, "worths": range(1, 11), "most": LIMITS}
    canvas = render_to_string("editor/map_canvas.html", {"draft": draft})
    return spliced(page(request, draft, "map", "map", map=canvas, **context), as_given(draft))


def _patch(request: HttpRequest) -> Patch:
    body = request.read(MOST_CONTENT_BYTES + 1)
    if len(body) > MOST_CONTENT_BYTES:
        raise RefusedError("The change is too large.")
    try:
        return msgspec.json.decode(body, type=Patch)
    except ValueError as error:
        raise RefusedError(f"A value is out of range: {error}.") from None


@require_POST
def save(request: HttpRequest, pk: int) -> HttpResponse:
    try:
        patch = _patch(request)
        with editing(request, pk) as draft:
            if patch.stamp != draft.stamp:
                if patch.base not in (None, draft.stamp):
                    return JsonResponse({}, status=HTTPStatus.CONFLICT)
                if patch.canvas:
                    draft.grid = msgspec.to_builtins(patch.canvas.grid)
                keep(draft, patch.applied(explicit(draft.briefing)), patch.stamp)
    except RefusedError as refusal:
        return JsonResponse({"refusal": str(refusal)}, status=refusal.status)
    context = {"draft": draft, "remarks": remarks(draft), "tab": "map"}
    return JsonResponse({"check": render_to_string("editor/check.html", context, request)})


def _canvas_for(draft: Draft, width: int, height: int) -> Atlas:
    """A picture keeps its shape on an empty map or under a grid, and is stretched under others."""
    atlas = draft.briefing.atlas
    if not draft.briefing.cantons:
        return Atlas(width, height)
    if not draft.grid:
        return atlas
    return replace(atlas, height=atlas.width * height / width)


@require_POST
def change_picture(request: HttpRequest, pk: int) -> HttpResponse:
    author, picture = signed_in(request), None
    own_draft(request, pk)
    if "remove" not in request.POST:
        with reading(request):
            picture = read_picture(received(request, MOST_PICTURE_BYTES))
    with editing(request, pk) as draft:
        former, briefing = draft.picture_id, draft.briefing
        draft.picture = None
        keep(draft, briefing)
        # First, so that a player at the limit can still exchange one picture for another.
        release(author, former)
        if picture:
            draft.picture = hold(author, picture)
            keep(draft, replace(briefing, atlas=_canvas_for(draft, picture.width, picture.height)))
    tool = "grid" if picture and (draft.grid or not briefing.cantons) else "picture"
    return to_the_map(pk, tool)


def picture(request: HttpRequest, pk: int, digest: str) -> HttpResponse:
    stored = get_object_or_404(
        Picture, pk=digest, drafts__in=signed_in(request).drafts.filter(pk=pk)
    )
    response = HttpResponse(bytes(stored.content), content_type=stored.content_type)
    patch_cache_control(response, private=True, max_age=24 * 60 * 60)
    return response
