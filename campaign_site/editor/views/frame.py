from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRedirect

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cantons.liveries import liveries
from campaign_site.editor.changes import by_id
from campaign_site.editor.check import remarks
from campaign_site.editor.drafts import editing, keep, own_draft
from campaign_site.editor.forms.legions import value_names
from campaign_site.editor.forms.section import SectionForm
from campaign_site.editor.models import Draft
from campaign_site.players.access import View, account_required
from rules.world.briefing import Briefing

TABS = {
    "overview": "Story",
    "states": "States",
    "map": "Map",
    "legions": "Legions",
    "treaties": "Treaties",
    "settings": "Settings",
}


def page(
    request: HttpRequest, draft: Draft, template: str, tab: str, **context: object
) -> HttpResponse:
    """A page of a briefing, with its tabs and its check. A POST gets one only when refused."""
    context |= {
        "draft": draft,
        "tab": tab,
        "tabs": [(name, f"editor:{name}", label) for name, label in TABS.items()],
        "remarks": remarks(draft),
        "liveries": liveries(draft.outline.states),
        "values": value_names(draft.outline),
    }
    refused = request.method == "POST" and "update" not in request.POST
    status = HTTPStatus.UNPROCESSABLE_ENTITY if refused else HTTPStatus.OK
    return render(request, f"editor/{template}.html", context, status=status)


def to_the_map(pk: int, tool: str) -> HttpResponse:
    return redirect(reverse("editor:map", args=[pk], query={"tool": tool}))


def editor_page(view: View) -> View:
    """For account holders only, and with a way back to the briefing from any refusal."""

    def guarded(request: HttpRequest, **parts: int) -> HttpResponseBase:
        try:
            response = view(request, **parts)
        except RefusedError as refusal:
            if request.headers.get("HX-Request"):
                raise
            tab = next((tab for tab in TABS if f"/{tab}/" in request.path), "overview")
            context = {"refusal": refusal, "pk": parts.get("pk"), "back": f"editor:{tab}"}
            return render(request, "editor/refused.html", context, status=refusal.status)
        if isinstance(response, HttpResponseRedirect) and request.headers.get("HX-Request"):
            return HttpResponseClientRedirect(response.url)
        return response

    return account_required(never_cache(guarded))


def form_page(kind: type[SectionForm], template: str, tab: str = "") -> View:
    """A view of one form. Given a `tab` of states or legions, it is for the one the query names."""

    def form_for(request: HttpRequest, briefing: Briefing) -> SectionForm:
        key = request.GET.get("id", "")
        if tab and key not in by_id(getattr(briefing, tab)):
            raise Http404
        return kind(briefing, request.POST, key)

    def view(request: HttpRequest, pk: int) -> HttpResponse:
        if request.method != "POST":
            draft = own_draft(request, pk)
            form = form_for(request, draft.outline)
            return page(request, draft, template, tab or template, form=form)
        with editing(request, pk) as draft:
            saved = _saved(draft, form := form_for(request, draft.briefing))
        if not saved:
            return page(request, draft, template, tab or template, form=form)
        messages.success(request, "Saved.")
        return redirect(f"editor:{tab or template}", pk)

    return view


def _saved(draft: Draft, form: SectionForm) -> bool:
    if form.is_valid():
        try:
            keep(draft, form.applied(dict(form.cleaned_data)))
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return form.is_valid()
