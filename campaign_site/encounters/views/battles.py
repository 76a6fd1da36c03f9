"""A zone battle's page: the deployment while it is open, and then the result."""

from http import HTTPStatus

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign_site.campaigns.refusals import StaleError
from campaign_site.contests.deploying import DeploymentForm
from campaign_site.contests.fields import LineUp
from campaign_site.encounters import moves
from campaign_site.encounters.deployments import Camp, ZoneBattle, zone_battles
from campaign_site.encounters.history import events_from
from campaign_site.encounters.views.watching import answer_poll, check_turn
from campaign_site.encounters.voices import is_awaited
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.play.frame import page
from campaign_site.reports.battles import battles_in
from campaign_site.reports.wording import Teller


@campaign_page
def battle(request: HttpRequest, visit: Visit, turn: int, key: str) -> HttpResponse:
    """`turn` is the one in which it is fought."""
    found = next((x for x in zone_battles(visit.sitting) if x.engagement.id == key), None)
    if polled := answer_poll(request, "open" if found else "fought"):
        return polled
    if request.method == "POST":
        check_turn(request, visit)
        if not found:
            raise StaleError("That was not saved: the battle is over.")
        return _deploy(request, visit, found)
    if not found:
        return _result(request, visit, turn, key)
    if not (camp := found.camp_of(visit)):
        return _open(request, visit, found, None, None)
    form = DeploymentForm(camp.army, found.enemy_in(visit.view, camp), start=camp.deployment)
    return _open(request, visit, found, camp, form)


def _deploy(request: HttpRequest, visit: Visit, battle: ZoneBattle) -> HttpResponse:
    camp = moves.own_camp(visit, battle)
    form = DeploymentForm(camp.army, battle.enemy_in(visit.view, camp), request.POST)
    if not form.is_valid():
        return _open(request, visit, battle, camp, form)
    if not moves.deploy(visit, battle, camp, form.deployment):
        messages.success(request, "Your deployment is sealed.")
    return redirect(battle.url(visit))


def _open(
    request: HttpRequest,
    visit: Visit,
    battle: ZoneBattle,
    own: Camp | None,
    form: DeploymentForm | None,
) -> HttpResponse:
    view, judge = visit.view, visit.is_judge
    seen = next(each for each in view.engagements if each.id == battle.engagement.id)
    sides = [
        {
            "role": camp.role,
            "party": party,
            "legions": [view.legions[x] for x in party.legions if x in view.legions],
            # How far the two have got is their own affair, and the umpire's.
            "stage": _stage(battle, camp) if own or judge else "",
            "line_up": LineUp(camp.deployment) if judge and camp.deployment else None,
            "proxy": judge and camp.seat and battle.url(visit, **{"as": camp.seat.pk}),
        }
        for camp, party in zip(battle.camps, (seen.attacker, seen.defender), strict=True)
    ]
    return page(
        request,
        visit,
        "encounters/deploying.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if form and form.errors else HTTPStatus.OK,
        place=battle.place,
        sides=sides,
        toll=battle.toll if own else None,
        form=form,
        sealed=bool(own and own.deployment),
        is_last=bool(own and battle.facing(own).seat not in battle.awaited),
        action=battle.url(visit),
        poll=battle.url(visit, showing="open"),
    )


def _stage(battle: ZoneBattle, camp: Camp) -> str:
    if camp.deployment:
        return "Deployed"
    return "Yet to deploy" if is_awaited(battle.sitting, camp.seat) else "A bot deploys"


def _result(request: HttpRequest, visit: Visit, turn: int, key: str) -> HttpResponse:
    events = [e for e in events_from(visit, turn, turn) if getattr(e, "battle", None) == key]
    if not events:
        raise Http404
    accounts = battles_in(events, Teller(visit.campaign.words, visit.view))
    if not accounts or accounts[0].battle.method != "zones":
        return redirect(visit.url("play:report", turn))
    return page(request, visit, "encounters/fought.html", battle=accounts[0], fought_in=turn)
