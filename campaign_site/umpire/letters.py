from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.orders.desk import Desk
from campaign_site.reports.letters import visit_for
from campaign_site.umpire.summary import Summary


@composes("relieved")
def relieved(notice: Notice) -> Letter:
    """Its reader can no longer open the log, so it carries the reason itself."""
    subject = f"{notice.about['campaign']}: your seat has passed to another"
    return letter("relieved", subject, notice.about)


@composes("substitute")
def substitute(notice: Notice) -> Letter | None:
    visit = visit_for(notice)
    if not (visit and visit.seat):
        return None
    subject = f"{visit.campaign.name}: you now play {visit.seat}"
    return letter("substitute", subject, {"visit": visit, "summary": Summary(Desk(visit))})
