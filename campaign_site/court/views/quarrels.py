"""Demands and insults, and the terms of a vendetta."""

from typing import Any, NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from campaign_site.court.pages import court_page, go_back, show
from campaign_site.court.questions import asked_at, asked_on
from campaign_site.court.steward import Quote, Steward
from campaign_site.orders.forms import TurnForm
from rules.court.items import praetors
from rules.court.orders import others
from rules.court.quarrels import Demand, Insult
from rules.court.vendettas import MOST, WORTH, ClaimVendetta, DeclareBloodFeud, bonus
from rules.rehearsal import reply_refusal
from rules.world.households import Goal, GoalKind, Quarrel
from rules.world.ids import StateId
from rules.world.pieces import State


class Rival(NamedTuple):
    state: State
    # The vendettas that we have won against it.
    triumphs: int
    insult: Quote | None
    demand: Quote | None
    # Each number of resources that may be demanded, with its stake.
    demands: list[Quarrel]
    feud: Quote | None


def _rival(steward: Steward, key: StateId) -> Rival:
    view, state = steward.view, steward.state
    assert view.court
    given = (x for x in steward.desk.orders if isinstance(x, Demand) and x.target == key)
    sizes = range(1, steward.codex.customs.most_demanded + 1)
    usual = Demand(key, min(Demand(key).resources, sizes[-1]))
    return Rival(
        view.states[key],
        view.court.triumphs.count((state, key)),
        steward.quote(Insult(key)),
        steward.quote(next(given, usual)),
        [Demand(key, size).quarrel(view, state) for size in sizes],
        steward.quote(DeclareBloodFeud(key)),
    )


@require_safe
@court_page
def quarrels(request: HttpRequest, steward: Steward) -> HttpResponse:
    view, state = steward.view, steward.state
    return show(
        request,
        steward,
        "quarrels.html",
        questions=[x for x in asked_at(steward.desk) if isinstance(x.question.about, Quarrel)],
        rivals=[_rival(steward, key) for key in others(view, state)],
        glory=steward.after.states[state].glory,
        scorn=max(0, view.codex.customs.insult_glory + steward.after.boon(state, "scorn")),
    )


def _goals(steward: Steward, rival: StateId) -> dict[str, Goal]:
    """Every goal that may be claimed, by the value that its form sends."""
    counted: tuple[GoalKind, ...] = ("legions", "cantons")
    goals = [Goal(rival, kind, n) for kind in counted for n in range(1, MOST[kind] + 1)]
    goals += [Goal(rival, "stronghold", 1, seat) for seat in steward.view.strongholds_of(rival)]
    goals.append(Goal(rival, "single_combat"))
    return {f"{goal.kind}:{goal.canton or goal.count}": goal for goal in goals}


class TermsForm(TurnForm):
    wager = forms.IntegerField(min_value=0, max_value=100)
    term = forms.IntegerField(min_value=0, max_value=100)

    def __init__(self, goals: dict[str, Goal], data: Any) -> None:
        super().__init__(data)
        self.goals = goals
        self.fields["goal"] = forms.ChoiceField(choices=[(key, key) for key in goals])

    def claim(self) -> ClaimVendetta:
        said = self.read()
        goal = self.goals[said["goal"]]
        terms = said["wager"], said["term"]
        return ClaimVendetta(goal.rival, *terms, goal.kind, goal.count, goal.canton)


@court_page
def terms(request: HttpRequest, steward: Steward) -> HttpResponse:
    """What the terms would pay is worked out as they are changed."""
    desk, view, rival = steward.desk, steward.view, request.GET.get("rival", "")
    if not (asked := asked_on(desk, f"vendetta/{rival}")):
        return redirect(desk.visit.url("court:quarrels"))
    goals = _goals(steward, rival)
    data = request.POST or (request.GET if "turn" in request.GET else None)
    drafts = (x for x in (asked.reply, *asked.question.options) if isinstance(x, ClaimVendetta))
    claim = TermsForm(goals, data).claim() if data else next(drafts)
    problem = reply_refusal(view, steward.state, claim)
    if "save" in request.POST and not problem:
        desk.reply(desk.visit.turn.pk, claim)
        return go_back(request, steward, "Claimed. It begins before this turn’s orders run.")
    customs = steward.codex.customs
    return show(
        request,
        steward,
        "terms.html#tally" if request.headers.get("HX-Request") else "terms.html",
        status=422 if "save" in request.POST else 200,
        asked=asked,
        rival=view.states[rival],
        glory=view.states[steward.state].glory,
        claim=claim,
        chosen=Goal(rival, claim.goal, claim.count, claim.canton),
        goals=[(key, goal, WORTH[goal.kind] * goal.count) for key, goal in goals.items()],
        wagers=range(customs.least_wager, customs.most_wager + 1),
        spans=range(customs.shortest_term, customs.longest_term + 1),
        prize=bonus(view, claim.goal, claim.count, claim.wager, claim.term),
        last_turn=view.turn + claim.term - 1,
        has_praetor=bool(praetors(view, steward.state)),
        fault=desk.teller.problem(problem) if problem else "",
    )
