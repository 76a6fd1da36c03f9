"""Orders of battle and GeoJSON regions: uploaded, previewed, and then taken whole."""

import msgspec
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.editor.changes import by_id
from campaign_site.editor.check import listed
from campaign_site.editor.drafts import editing, keep, own_draft
from campaign_site.editor.enlisting import Preview
from campaign_site.editor.tracing import traced
from campaign_site.editor.uploads import reading, received, set_aside, waiting
from campaign_site.editor.views.frame import page, to_the_map
from campaign_site.imports.columns import ROLES
from campaign_site.imports.limits import MB, MOST_GEOJSON_BYTES, MOST_SHEET_BYTES, UnreadableError
from campaign_site.imports.regions import Regions, read_regions
from campaign_site.imports.sheets import read_table
from campaign_site.imports.tables import Table
from campaign_site.splicing import spliced
from rules.briefings.review import TRAY

# Within what Django takes of a form, not counting its files.
MOST_PASTED_BYTES = 2 * MB


def _source(request: HttpRequest, pk: int, kind: str, most: int) -> bytes:
    """A new file, or one that is waiting and is to be read in another way."""
    draft, again = own_draft(request, pk), request.POST.get("again", "")
    if again.isdecimal():
        return bytes(waiting(draft, kind, int(again[:18])).source)
    return received(request, most)


def upload_forces(request: HttpRequest, pk: int) -> HttpResponse:
    draft, pasted, refusal = own_draft(request, pk), request.POST.get("pasted", ""), None
    if request.method == "POST":
        try:
            with reading(request):
                source = b"" if pasted else _source(request, pk, "forces", MOST_SHEET_BYTES)
                table = read_table(pasted or source, request.POST.get("sheet", ""))
            return redirect("editor:forces", pk, set_aside(request, pk, "forces", source, table).pk)
        except RefusedError as error:
            if request.headers.get("HX-Request"):
                raise
            refusal = error
    context = {
        "pasted": pasted,
        "refusal": refusal,
        "most": MOST_SHEET_BYTES,
        "most_pasted": MOST_PASTED_BYTES,
    }
    return page(request, draft, "upload_forces", "legions", **context)


def forces(request: HttpRequest, pk: int, upload: int) -> HttpResponse:
    draft = own_draft(request, pk)
    table = msgspec.json.decode(waiting(draft, "forces", upload).decoded, type=Table)
    preview = Preview(draft.outline, table, request.POST)
    refusal = preview.refusal
    if "import" in request.POST and not refusal:
        try:
            return _enlist(request, pk, upload, table)
        except (RefusedError, UnreadableError) as error:
            refusal = str(error)
    context = {"preview": preview, "refusal": refusal, "upload": upload, "roles": ROLES}
    return page(request, draft, "forces", "legions", **context)


def _enlist(request: HttpRequest, pk: int, upload: int, table: Table) -> HttpResponse:
    with editing(request, pk) as draft:
        waiting(draft, "forces", upload).delete()
        preview = Preview(draft.briefing, table, request.POST)
        if not preview.is_seen:
            raise RefusedError("The columns have changed. Look the forces over, and import again.")
        keep(draft, preview.enlisted(replacing="replace" in request.POST))
    number = len(preview.ticked)
    messages.success(request, f"{number:,} legion{pluralize(number)} imported.")
    pairs = zip(preview.ticked.values(), draft.briefing.legions[-number:], strict=True)
    if lost := [force.canton for force, legion in pairs if force.canton and legion.canton == TRAY]:
        messages.error(
            request, f"No single free canton is named {listed(lost)}. Those wait in the tray."
        )
    return redirect("editor:legions", pk)


@require_POST
def upload_regions(request: HttpRequest, pk: int) -> HttpResponse:
    planar = "planar" in request.POST
    with reading(request):
        source = _source(request, pk, "regions", MOST_GEOJSON_BYTES)
        found = read_regions(source, request.POST.get("named_by", ""), planar)
    upload = set_aside(request, pk, "regions", source, found)
    query = {"planar": 1} if planar else None
    return redirect(reverse("editor:regions", args=[pk, upload.pk], query=query))


def regions(request: HttpRequest, pk: int, upload: int) -> HttpResponse:
    if request.method == "POST":
        return _take_regions(request, pk, upload)
    draft = own_draft(request, pk)
    found, paths = traced(waiting(draft, "regions", upload).decoded)
    cantons = by_id(found.cantons)
    islands = [listed([cantons[c].name for c in island.cantons]) for island in found.islands]
    context = {"found": found, "upload": upload, "islands": islands}
    return spliced(page(request, draft, "regions", "map", **context), paths)


def _take_regions(request: HttpRequest, pk: int, upload: int) -> HttpResponse:
    with editing(request, pk) as draft:
        waited = waiting(draft, "regions", upload)
        found = msgspec.json.decode(waited.decoded, type=Regions)
        waited.delete()
        draft.grid = None
        keep(draft, replace(draft.briefing, cantons=found.cantons, atlas=found.atlas))
    return to_the_map(pk, "owners")
