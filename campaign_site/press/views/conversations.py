from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.press import parties, reading, sending
from campaign_site.press.views.drafts import Draft, box, submitted


@require_safe
@campaign_page
def channels(request: HttpRequest, visit: Visit) -> HttpResponse:
    sending.writer(visit)
    if not (found := parties.channels_of(visit)):
        return redirect(visit.url("press:notes"))
    muted, liveries = reading.muted_by(visit), parties.liveries_of(visit.sitting)
    states = [(party, liveries[party], party in muted) for party in sending.mutable(visit)]
    template = "press/channels.html" + ("#news" if "HX-Request" in request.headers else "")
    return page(request, visit, template, channels=found.values(), muted=muted, states=states)


@campaign_page
def conversation(request: HttpRequest, visit: Visit, channel: str) -> HttpResponse:
    draft, is_htmx = Draft(), "HX-Request" in request.headers
    template = "press/conversation.html" + ("#news" if is_htmx else "")
    if request.method == "POST":
        draft = submitted(request, lambda text, token: sending.send(visit, channel, text, token))
        if is_htmx:
            template = "press/conversation.html#sent"
        elif not draft.refusal:
            return redirect(request.path)
    before = request.GET.get("before", "")
    unread = 0 if before else reading.mark_read(visit, channel)
    context = _thread(visit, channel, before, unread) | box(visit, draft)
    return page(request, visit, template, draft.status, **context)


def _thread(visit: Visit, channel: str, before: str, unread: int) -> dict[str, object]:
    messages, earlier = reading.read(visit, channel, before)
    found, liveries = parties.channels_of(visit), parties.liveries_of(visit.sitting)
    own = parties.party_of(visit.reader) if visit.reader else None
    theirs = [message.key for message in messages if message.sender != own]
    seats = [s for s in visit.sitting.seats if parties.party_of_state(s.state.key) == channel]
    return {
        "channel": found[channel],
        "channels": found.values(),
        "thread": [(message, liveries.get(message.sender)) for message in messages],
        "first_new": next(iter(theirs[-unread:]), None) if unread else None,
        "before": before,
        "earlier": earlier,
        "own": own,
        "muted": reading.muted_by(visit),
        "allies": [liveries[ally].name for ally in parties.allies_of(visit)],
        # Who has no account may be common knowledge in a club, and would give their state away.
        "unheard": seats
        and not any(s.is_human if visit.campaign.hides_names else s.player_id for s in seats),
    }


@require_POST
@campaign_page
def mute(request: HttpRequest, visit: Visit) -> HttpResponse:
    party = request.POST.get("mute") or request.POST.get("unmute", "")
    sending.mute(visit, party, muted="mute" in request.POST)
    if request.POST.get("from") == party:
        return redirect(visit.url("press:conversation", party))
    return redirect(visit.url("press:channels"))
