"""Mail that opens a turn: what happened, and what waits for an answer."""

from campaign_site.cantons.painting import paint
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.orders.desk import Desk
from campaign_site.play.needs import needs_of
from campaign_site.reports.letters import visit_for
from campaign_site.reports.turns import TurnReport


@composes("started")
def started(notice: Notice) -> Letter | None:
    if not (visit := visit_for(notice)):
        return None
    context = {"visit": visit, "needs": needs_of(Desk(visit))}
    return letter("started", f"{visit.campaign.name} has begun", context)


@composes("turn", one_per="campaign")
def new_turn(notice: Notice) -> Letter | None:
    visit, closed = visit_for(notice), notice.about["turn"]
    if not visit or closed >= visit.turn.number:
        return None
    earlier = sorted({about["turn"] for about in notice.about.get("earlier", ())} - {closed})
    turns = f"turns {earlier[0]} to {closed} have" if earlier else f"turn {closed} has"
    sitting, report = visit.sitting, TurnReport(visit, closed)
    picture = paint(sitting.chart, visit.view, sitting.liveries, report.marks)
    context = {"visit": visit, "report": report, "earlier": earlier, "needs": needs_of(Desk(visit))}
    return letter("turn", f"{visit.campaign.name}: {turns} closed", context, picture)
