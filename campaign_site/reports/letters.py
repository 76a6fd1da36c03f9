"""Whose eyes a letter uses, and the mail that ends a campaign."""

from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.reports.standings import standings


def visit_for(notice: Notice) -> Visit | None:
    """The reader's visit, unless they or the campaign have gone since the notice was queued."""
    turn = Sitting.open_turns().filter(campaign=notice.about["campaign"]).first()
    visit = Visit(Sitting(turn), notice.player) if turn else None
    return visit if visit and (visit.seat or visit.is_umpire) else None


@composes("ended")
def ended(notice: Notice) -> Letter | None:
    visit = visit_for(notice)
    if not visit or not (outcome := visit.view.outcome):
        return None
    result = f"{visit.view.states[outcome.winner].name} has won" if outcome.winner else "a draw"
    context = {"visit": visit, "standings": standings(visit)}
    return letter("ended", f"{visit.campaign.name} is over: {result}", context)
