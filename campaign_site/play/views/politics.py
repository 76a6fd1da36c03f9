"""Treaties, proposals and resigning."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign_site.cantons.liveries import Livery
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.orders.forms import TurnForm
from campaign_site.orders.menus import HOUSED, Option, menus, world_before
from campaign_site.play import resigning
from campaign_site.play.frame import drawn, page
from rules.codec import encode
from rules.politics.proposals import Accept, Refuse
from rules.politics.resigning import penalties
from rules.world.pieces import State
from rules.world.treaties import Proposal


class Power(NamedTuple):
    state: State
    livery: Livery
    players: list[str]
    # To the visitor: "you", "ally", "peace", "closed" or "war".
    relation: str
    allies: list[str]
    enemies: list[str]
    options: list[tuple[str, Option]]


def _powers(desk: Desk) -> list[Power]:
    visit = desk.visit
    view, ours = visit.view, visit.state
    offered = [
        (menu.title, option)
        for menu in (menus(desk, world_before(desk, None), None, HOUSED) if desk.may_order else ())
        for option in menu.options
        if not option.obstacle or option.obstacle.cause in ("cannot_pay", "truce")
    ]

    def relation(state: str) -> str:
        if not ours or state == ours:
            return "you" if ours else ""
        return "ally" if state in view.side(ours) else view.treaties.relation(ours, state)

    return [
        Power(
            state,
            visit.sitting.liveries[key],
            [visit.occupant(seat) for seat in visit.sitting.seats if seat.state.key == key],
            relation(key),
            [view.states[ally].name for ally in view.side(key) if ally != key],
            [other.name for other in view.states.values() if view.treaties.hostile(key, other.id)],
            [each for each in offered if getattr(each[1].order, "target", ours) == key],
        )
        for key, state in view.states.items()
    ]


def _proposal(desk: Desk, proposal: Proposal) -> dict[str, object]:
    ours = proposal in desk.proposals
    return {
        "text": desk.teller.say("proposal", proposal.kind, proposal),
        "terms": desk.teller.say("terms", proposal.kind, proposal),
        "answer": desk.answer_to(proposal) if ours else None,
        "accept": encode(Accept(proposal.kind, proposal.sender)).decode(),
        "refuse": encode(Refuse(proposal.kind, proposal.sender)).decode(),
    }


@require_safe
@campaign_page
def diplomacy(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk = Desk(visit)
    proposals = [_proposal(desk, proposal) for proposal in visit.view.proposals]
    context = {
        "powers": _powers(desk),
        "proposals": proposals,
        "map": drawn(visit),
        "own": visit.view.states.get(visit.state or ""),
    }
    return page(request, desk, "play/diplomacy.html", 200, **context)


@campaign_page
def resign(request: HttpRequest, visit: Visit) -> HttpResponse:
    desk = Desk(visit)
    state = resigning.state_to_resign(desk)
    if request.method == "POST":
        resigning.resign(desk, TurnForm(request.POST).read()["turn"])
        messages.info(request, "You have resigned. A caretaker commands your state now.")
        return redirect(visit.url("play:game"))
    costs = [(visit.sitting.liveries[s], cost) for s, cost in penalties(visit.view, state).items()]
    return page(request, desk, "play/resign.html", costs=costs)
