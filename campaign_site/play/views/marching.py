"""Planning a march of several turns."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.cantons.drawing.marks import Arrow, Marks
from campaign_site.forms import LongSelect
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.orders.forms import TurnForm
from campaign_site.play.frame import drawn, page


@campaign_page
def far(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Shows the way first. A POST to the same address takes it."""
    desk, view = Desk(visit), visit.view
    legion, goal = request.GET.get("legion", ""), request.GET.get("to", "")
    if request.method == "POST":
        desk.send_far(TurnForm(request.POST).read()["turn"], legion, goal)
    if request.method == "POST" or not desk.may_order:
        return redirect(visit.url("play:game"))
    march, problem, arrows = None, "", []
    if legion and goal:
        try:
            march = desk.plot(legion, goal)
        except RefusedError as refusal:
            problem = str(refusal)
        else:
            start = view.legions[legion].canton
            arrows = [Arrow(visit.state, (start, *march.legs[0], *march.beyond[1:]))]
    cantons = (each for each in view.board.cantons.values() if each.terrain != "impassable")
    choices = [(each.id, each.name) for each in sorted(cantons, key=lambda canton: canton.name)]
    goals = LongSelect({"id": "to", "required": True}, [("", "Choose…"), *choices])
    return page(
        request,
        desk,
        "play/far.html",
        map=drawn(visit, marks=Marks(arrows)),
        legions=[(x, view.board[x.canton].name) for x in view.legions_of(desk.command)],
        goals=goals.render("to", goal),
        chosen=legion,
        march=march,
        halts=[view.board[leg[-1]].name for leg in march.legs] if march else [],
        falls_short=march and march.beyond[-1] != goal,
        problem=problem,
    )
