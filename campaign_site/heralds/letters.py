from django.utils import timezone

from campaign_site.heralds.reminders import expiry
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.orders.desk import Desk
from campaign_site.play.needs import needs_of
from campaign_site.reports.letters import visit_for
from campaign_site.reports.templatetags.wording import duration
from campaign_site.turns.attendance import is_absent


@composes("reminder")
def reminder(notice: Notice) -> Letter | None:
    visit = visit_for(notice)
    if not visit or not visit.campaign.is_running:
        return None
    turn, desk = visit.turn, Desk(visit)
    # If the deadline has moved, the sweep is about to give the reminder a new time.
    if turn.pk != notice.about["turn"] or expiry(turn) != notice.expires or not turn.deadline:
        return None
    if turn.is_due or (visit.seat and is_absent(desk.sheet)):
        return None
    needs, unready = needs_of(desk), desk.may_order and not desk.sheet.ready
    if not (needs or unready):
        return None
    left = duration(turn.deadline - timezone.now())
    context = {
        "visit": visit,
        "needs": needs,
        "unready": unready,
        "saved": sum(order is not None for order in desk.orders),
    }
    return letter("reminder", f"{visit.campaign.name}: {left} left in turn {turn.number}", context)
