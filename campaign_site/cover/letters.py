from campaign_site.cover.ballots import open_ballots
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.orders.desk import Desk
from campaign_site.reports.letters import visit_for


@composes("motion")
def motion(notice: Notice) -> Letter | None:
    if not (visit := visit_for(notice)):
        return None
    for ballot in open_ballots(Desk(visit)):
        if ballot.motion.pk == notice.about["motion"] and ballot.own_vote is None:
            subject = f"{visit.campaign.name}: a vote is called. {ballot.motion}?"
            return letter("motion", subject, {"visit": visit, "ballot": ballot})
    return None
