"""Changes that take one press."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from campaign_site.editor.changes import deployed, name_of, with_lane
from campaign_site.editor.check import listed
from campaign_site.editor.drafts import editing, keep
from campaign_site.editor.views.frame import TABS, to_the_map
from rules.briefings.review import TRAY


def _back(request: HttpRequest, pk: int, tool: str) -> HttpResponse:
    tab = request.POST.get("tab", "")
    if tab in TABS and tab != "map":
        return redirect(f"editor:{tab}", pk)
    return to_the_map(pk, tool)


@require_POST
def seat_earlier(request: HttpRequest, pk: int) -> HttpResponse:
    with editing(request, pk) as draft:
        states = list(draft.briefing.states)
        for seat in range(1, len(states)):
            if states[seat].id == request.POST.get("id"):
                states.insert(seat - 1, states.pop(seat))
        keep(draft, replace(draft.briefing, states=tuple(states)))
    return redirect("editor:states", pk)


@require_POST
def remove_state(request: HttpRequest, pk: int) -> HttpResponse:
    key = request.POST.get("id", "")
    with editing(request, pk) as draft:
        states = tuple(state for state in draft.briefing.states if state.id != key)
        legions = tuple(legion for legion in draft.briefing.legions if legion.state != key)
        keep(draft, replace(draft.briefing, states=states, legions=legions))
    return redirect("editor:states", pk)


@require_POST
def remove_legion(request: HttpRequest, pk: int) -> HttpResponse:
    with editing(request, pk) as draft:
        legions = tuple(x for x in draft.briefing.legions if x.id != request.POST.get("id"))
        keep(draft, replace(draft.briefing, legions=legions))
    return redirect("editor:legions", pk)


@require_POST
def place_legions(request: HttpRequest, pk: int) -> HttpResponse:
    with editing(request, pk) as draft:
        keep(draft, deployed(draft.briefing))
    if left := [name_of(legion) for legion in draft.briefing.legions if legion.canton == TRAY]:
        messages.error(
            request,
            f"No free ground of their own for {listed(left)}. Paint more, or place them by hand.",
        )
    else:
        messages.success(request, "Every legion is on the map.")
    return _back(request, pk, "legions")


@require_POST
def add_lane(request: HttpRequest, pk: int) -> HttpResponse:
    ends = request.POST.get("here", ""), request.POST.get("there", "")
    with editing(request, pk) as draft:
        keep(draft, with_lane(draft.briefing, *ends))
    messages.success(request, "The sea lane is added.")
    return _back(request, pk, "links")
