"""Mail about dates, results and appeals."""

from datetime import datetime

from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.reports.letters import visit_for
from campaign_site.tabletop.engagements import open_battles

SUBJECTS = {
    "booked": "a date is booked for the battle at {}",
    "proposed": "a date is proposed for the battle at {}",
    "cancelled": "the date for the battle at {} is cancelled",
    "reported": "the result at {} awaits confirmation",
    "disputed": "the result at {} is disputed",
    "counted": "the result at {} counts",
    "appealed": "an appeal for Glory at {}",
    "decided": "the appeal for Glory at {} is decided",
}


@composes("table")
def table_news(notice: Notice) -> Letter | None:
    if not (visit := visit_for(notice)):
        return None
    about = notice.about
    battle = next((b for b in open_battles(visit) if b.engagement.id == about["battle"]), None)
    if "fought" in about:
        url = visit.url("tabletop:fought", about["fought"], about["battle"])
    elif battle:
        url = battle.url
    else:
        return None
    date = datetime.fromisoformat(about["date"]) if about.get("date") else None
    subject = f"{visit.campaign.name}: {SUBJECTS[about['news']].format(about['place'])}"
    return letter("table", subject, about | {"url": url, "date": date, "battle": battle})
