"""A standoff's page: the table, the choice, the queue and the rounds so far."""

from http import HTTPStatus

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign_site.campaigns.refusals import RefusedError, StaleError
from campaign_site.contests.choosing import ChoiceForm
from campaign_site.contests.rounds import Telling, intention
from campaign_site.contests.tables import RoundTable
from campaign_site.encounters import moves
from campaign_site.encounters.choices import OpenStandoff
from campaign_site.encounters.history import Chronicle, chronicle_of
from campaign_site.encounters.queueing import QueueForm
from campaign_site.encounters.views.watching import answer_poll, check_turn
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.forms import HiddenForm
from campaign_site.play.frame import page
from campaign_site.reports.wording import Teller
from rules.contests.standoff import LAST_ROUND, Choice


class RoundForm(HiddenForm):
    round = forms.IntegerField()


@campaign_page
def standoff(request: HttpRequest, visit: Visit, opened: int, key: str) -> HttpResponse:
    found = moves.find_standoff(visit, opened, key)
    if polled := answer_poll(request, _stage(visit, found)):
        return polled
    if request.method == "POST":
        check_turn(request, visit)
    chronicle = chronicle_of(visit, opened, key)
    if not chronicle or not (found or chronicle.ending):
        raise Http404
    if request.method != "POST":
        return _show(request, visit, chronicle, found)
    if not found:
        raise StaleError("That was not saved: the standoff is over.")
    return _choose(request, visit, chronicle, found)


def _stage(visit: Visit, found: OpenStandoff | None) -> str:
    return f"{visit.turn.pk}-{found.round}-{found.contest.tabled}" if found else "over"


def _choose(
    request: HttpRequest, visit: Visit, chronicle: Chronicle, found: OpenStandoff
) -> HttpResponse:
    number, url = RoundForm(request.POST).read()["round"], found.url(visit)
    seat = moves.chooser_for(visit, found, number)
    if "withdraw" in request.POST:
        found.withdraw(seat, number)
        return redirect(url)
    table, names = found.contest.standoff, chronicle.names(visit.view)
    if "queued" in request.POST:
        queue = QueueForm(table, seat, names, number, request.POST)
        if not queue.is_valid():
            raise RefusedError("That was not saved: it is not one of the moves on offer now.")
        moves.choose(visit, found, seat, number, queue.choice)
        return redirect(url)
    form = ChoiceForm(table, seat, names, request.POST)
    if not form.is_valid():
        return _show(request, visit, chronicle, found, form)
    moves.choose(visit, found, seat, number, form.choice)
    return redirect(url)


def _show(
    request: HttpRequest,
    visit: Visit,
    chronicle: Chronicle,
    found: OpenStandoff | None,
    refused: ChoiceForm | None = None,
) -> HttpResponse:
    names, table, rounds = chronicle.names(visit.view), chronicle.standoff, chronicle.rounds
    reader = next((side[0] for side in chronicle.opening.sides if visit.state in side), None)
    chosen = [seat for seat in found.voices if found.said.made(table, seat)] if found else []
    return page(
        request,
        visit,
        "encounters/standoff.html",
        HTTPStatus.UNPROCESSABLE_ENTITY if refused else HTTPStatus.OK,
        opening=chronicle.opening,
        place=visit.view.board[chronicle.opening.canton].name,
        table=RoundTable(table, names, reader, rounds[-1] if rounds else None, chosen),
        tellings=[Telling(each, names, reader) for each in reversed(rounds)],
        ending=Teller(visit.campaign.words, visit.view).sentences(chronicle.ending),
        is_out=bool(reader and not table.forces[reader]),
        **(_open(visit, found, names, refused) if found else {}),
    )


def _open(
    visit: Visit, found: OpenStandoff, names: dict[str, str], refused: ChoiceForm | None
) -> dict[str, object]:
    table, seat = found.contest.standoff, found.seat_of(visit)
    context: dict[str, object] = {
        "twist": visit.view.twists[found.twist.id],
        "round": found.round,
        "awaited": ["you" if each == seat else names[each] for each in found.said.awaited(table)],
        "action": found.url(visit),
        "poll": found.url(visit, showing=_stage(visit, found)),
    }
    if visit.is_judge:
        context["hands"] = [
            (
                names[each],
                _told(found.sealed.get(each, {}), names),
                found.url(visit, **{"as": v.pk}),
            )
            for each, v in found.voices.items()
            if v
        ]
    if not seat:
        return context
    sealed = found.sealed.get(seat, {})
    now = sealed.get(found.round)
    free = next((n for n in range(found.round + 1, LAST_ROUND + 1) if n not in sealed), None)
    return context | {
        "form": refused or ChoiceForm(table, seat, names),
        "intention": now and intention(now, names),
        "fault": now and table.fault(seat, now),
        "queued": [each for each in _told(sealed, names) if each[0] > found.round],
        "queue": free and QueueForm(table, seat, names, free),
    }


def _told(sealed: dict[int, Choice], names: dict[str, str]) -> list[tuple[int, str]]:
    return [(number, intention(choice, names)) for number, choice in sealed.items()]
