from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.contests.chaining import ChainForm
from campaign_site.duels.combats import combats_of, past_duels, replays_in
from campaign_site.duels.training import pupils_of
from campaign_site.encounters.history import events_from
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.orders.forms import SlotForm, TurnForm
from campaign_site.play.frame import page
from rules.court.duels import PAID_IN, NameChampion, TrainPraetor, champion_of
from rules.court.items import praetors


def _desk_at_court(visit: Visit) -> Desk:
    if not visit.view.court:
        raise Http404
    return Desk(visit)


@require_safe
@campaign_page
def duels(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk, view = _desk_at_court(visit), visit.view
    return page(
        request,
        desk,
        "duels/list.html",
        combats=combats_of(desk),
        others=[
            v for v in view.treaties.vendettas if v.single_combat and visit.state not in v.pair
        ],
        pupils=pupils_of(desk),
        past=list(past_duels(visit))[::-1],
    )


@campaign_page
def chain(request: HttpRequest, visit: Visit, rival: str, praetor: str) -> HttpResponse:
    desk, posted = _desk_at_court(visit), request.method == "POST"
    if posted:
        desk.check_turn(TurnForm(request.POST).read()["turn"])
    combat = next((c for c in combats_of(desk) if c.rival == rival and c.is_open), None)
    owned = praetors(visit.view, combat.state) if combat else []
    item = next((each for each in owned if each.entry == praetor), None)
    if not combat or not item:
        raise RefusedError("You have no such praetor to name for a single combat.")
    named = combat.named
    form = ChainForm(
        champion_of(visit.view, item),
        request.POST if posted else None,
        start=named.chain if named and named.praetor == praetor else (),
        may_be_empty=True,
    )
    if form.is_valid():
        desk.reply(visit.turn.pk, NameChampion(rival, praetor, form.chain))
        messages.success(request, f"{form.champion.name} is named.")
        return redirect(visit.url("duels:list"))
    status = HTTPStatus.UNPROCESSABLE_ENTITY if form.errors else HTTPStatus.OK
    return page(request, desk, "duels/chain.html", status, combat=combat, form=form)


@require_POST
@campaign_page
def withdraw(request: HttpRequest, visit: Visit, rival: str) -> HttpResponse:
    _desk_at_court(visit).reply(TurnForm(request.POST).read()["turn"], NameChampion(rival))
    return redirect(visit.url("duels:list"))


@require_POST
@campaign_page
def train(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk, turn = _desk_at_court(visit), TurnForm(request.POST).read()["turn"]
    if "slot" in request.POST:
        slot = SlotForm(request.POST).read()["slot"]
        # The slot may have been given another order since the page was opened.
        if not isinstance(dict(enumerate(desk.orders, 1)).get(slot), TrainPraetor):
            raise RefusedError("That slot no longer holds a lesson.")
        desk.clear(turn, slot)
    elif lesson := next((each for each in PAID_IN if each == request.POST.get("lesson")), None):
        desk.give(turn, TrainPraetor(request.POST.get("praetor", ""), lesson))
    else:
        raise RefusedError("Choose a lesson.")
    return redirect(visit.url("duels:list") + "#praetors")


@require_safe
@campaign_page
def fought(request: HttpRequest, visit: Visit, turn: int) -> HttpResponse:
    if not (replays := replays_in(events_from(visit, turn, turn), visit)):
        raise Http404
    return page(request, visit, "duels/fought.html", replays=replays, fought_in=turn)
