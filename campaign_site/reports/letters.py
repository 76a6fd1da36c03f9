"""Mail about a campaign's progress."""

from campaign_site.cantons.painting import paint
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.reports.standings import standings
from campaign_site.reports.turns import TurnReport


def visit_for(notice: Notice) -> Visit | None:
    """The reader's visit, unless they or the campaign have gone since the notice was queued."""
    turn = Sitting.open_turns().filter(campaign=notice.about["campaign"]).first()
    visit = Visit(Sitting(turn), notice.player) if turn else None
    return visit if visit and (visit.seat or visit.is_umpire) else None


@composes("started")
def started(notice: Notice) -> Letter | None:
    if not (visit := visit_for(notice)):
        return None
    return letter("started", f"{visit.campaign.name} has begun", {"visit": visit})


@composes("turn", one_per="campaign")
def new_turn(notice: Notice) -> Letter | None:
    visit, closed = visit_for(notice), notice.about["turn"]
    if not visit or closed >= visit.turn.number:
        return None
    earlier = sorted({about["turn"] for about in notice.about.get("earlier", ())} - {closed})
    turns = f"turns {earlier[0]} to {closed} have" if earlier else f"turn {closed} has"
    sitting, report = visit.sitting, TurnReport(visit, closed)
    picture = paint(sitting.chart, visit.view, sitting.liveries, report.marks)
    context = {"visit": visit, "report": report, "earlier": earlier}
    return letter("turn", f"{visit.campaign.name}: {turns} closed", context, picture)


@composes("ended")
def ended(notice: Notice) -> Letter | None:
    visit = visit_for(notice)
    if not visit or not (outcome := visit.view.outcome):
        return None
    result = f"{visit.view.states[outcome.winner].name} has won" if outcome.winner else "a draw"
    context = {"visit": visit, "standings": standings(visit)}
    return letter("ended", f"{visit.campaign.name} is over: {result}", context)
