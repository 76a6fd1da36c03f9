"""The list of battles, and each one fought with its appeals."""

from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.tabletop.engagements import open_battles
from campaign_site.tabletop.forms import AppealForm, AppealRulingForm
from campaign_site.tabletop.hearings import Hearing, hearings
from campaign_site.tabletop.past import PastBattle, past_battle, past_battles

TURNS_A_PAGE = 8


@require_safe
@campaign_page
def battles(request: HttpRequest, visit: Visit) -> HttpResponse:
    pages = Paginator(range(visit.turn.number, 0, -1), TURNS_A_PAGE)
    turns = pages.get_page(request.GET.get("page"))
    past = past_battles(visit, *turns)
    return page(
        request, visit, "tabletop/battles.html", open=open_battles(visit), past=past, turns=turns
    )


def _find(visit: Visit, turn: int, key: str) -> PastBattle:
    if battle := past_battle(visit, turn, key):
        return battle
    raise Http404


def _show(
    request: HttpRequest,
    battle: PastBattle,
    form: AppealForm | None = None,
    sent: dict[int, AppealRulingForm] | None = None,
) -> HttpResponse:
    visit, status = battle.visit, 422 if form or sent else 200
    rulings = {
        each.row.pk: AppealRulingForm(visit, each.row.pk, initial={"glory": each.appeal.glory})
        for each in battle.hearings
        if each.is_open and visit.is_judge
    }
    context = {
        "past": battle,
        "form": form or AppealForm(battle),
        "rulings": rulings | (sent or {}),
    }
    return page(request, visit, "tabletop/fought.html", status, **context)


@campaign_page
def fought(request: HttpRequest, visit: Visit, turn: int, key: str) -> HttpResponse:
    battle = _find(visit, turn, key)
    if request.method != "POST":
        return _show(request, battle)
    form = AppealForm(battle, request.POST)
    if form.is_valid():
        battle.lodge(**form.cleaned_data)
        return redirect(battle.url)
    if battle.bar:
        raise RefusedError(battle.bar)
    return _show(request, battle, form)


def _hearing(visit: Visit, petition: int) -> Hearing:
    for hearing in hearings(visit, pk=petition):
        return hearing
    raise Http404


@require_POST
@campaign_page
def vote(request: HttpRequest, visit: Visit, petition: int) -> HttpResponse:
    hearing = _hearing(visit, petition)
    match request.POST.get("vote"):
        case "for" | "against" as said:
            hearing.vote(said == "for")
        case "count":
            hearing.count()
        case _:
            raise RefusedError("Vote for the appeal or against it.")
    return redirect(hearing.url)


@require_POST
@campaign_page
def rule(request: HttpRequest, visit: Visit, petition: int) -> HttpResponse:
    if not visit.is_judge:
        raise PermissionDenied("Only an umpire with no seat rules on appeals.")
    hearing, form = _hearing(visit, petition), AppealRulingForm(visit, petition, request.POST)
    if not form.is_valid():
        battle = _find(visit, hearing.row.fought, hearing.appeal.battle)
        return _show(request, battle, sent={petition: form})
    if form.is_new():
        hearing.rule(form)
    return redirect(hearing.url)
