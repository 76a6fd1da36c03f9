from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.reports.letters import visit_for
from campaign_site.rulings.reading import entries, rulings_of


@composes("ruling")
def ruling(notice: Notice) -> Letter | None:
    visit = visit_for(notice)
    if not visit:
        return None
    for entry in entries(visit, rulings_of(visit).filter(pk=notice.about["ruling"])):
        made = entry.ruling
        news = made.summary.rstrip(".") if made.by else f"{made.heading.lower()} from the umpire"
        subject = f"{visit.campaign.name}: {news}"
        return letter("ruling", subject, {"visit": visit, "entry": entry})
    return None
