from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.press import notes
from campaign_site.press.parties import channels_of
from campaign_site.press.reading import A_PAGE
from campaign_site.press.views.drafts import Draft, box, submitted


@campaign_page
def notepad(request: HttpRequest, visit: Visit) -> HttpResponse:
    draft = Draft()
    if request.method == "POST":
        draft = submitted(request, lambda text, token: notes.add(visit, text, token))
        if not draft.refusal:
            return redirect(request.path)
    pages = Paginator(notes.notes_of(visit), A_PAGE).get_page(request.GET.get("page"))
    context = box(visit, draft) | {"pages": pages, "channels": channels_of(visit).values()}
    return page(request, visit, "press/notes.html", draft.status, **context)


@campaign_page
def note(request: HttpRequest, visit: Visit, key: str) -> HttpResponse:
    if request.method != "POST":
        draft = Draft(get_object_or_404(notes.notes_of(visit), key=key).text)
    elif "delete" in request.POST:
        notes.delete(visit, key)
        return redirect(visit.url("press:notes"))
    else:
        draft = submitted(request, lambda text, _: notes.rewrite(visit, key, text))
        if not draft.refusal:
            return redirect(visit.url("press:notes"))
    return page(request, visit, "press/note.html", draft.status, **box(visit, draft))
