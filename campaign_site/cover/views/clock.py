from datetime import datetime
from itertools import islice

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_safe

from campaign_site.cover.ballots import is_vacant, open_ballots
from campaign_site.journal.pages import campaign_page
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.frame import page
from campaign_site.rulings.models import running_deadline
from campaign_site.umpire.models import Summons

TURNS_AHEAD = 4


def _coming(visit: Visit) -> list[tuple[int, datetime]]:
    number, deadline = visit.turn.number, running_deadline(visit.turn)
    ahead = max(0, min(TURNS_AHEAD, visit.view.settings.final_turn - number))
    deadlines = islice(visit.campaign.schedule.coming(deadline), ahead) if deadline else ()
    return list(enumerate(deadlines, number + 1))


@require_safe
@campaign_page
def clock(request: HttpRequest, visit: Visit) -> HttpResponse:
    campaign, sitting = visit.campaign, visit.sitting
    if not campaign.is_running:
        return redirect(campaign)
    desk, schedule = Desk(visit), campaign.schedule
    offers = {each.seat_id: each for each in Summons.live().filter(campaign=campaign)}
    absent = [
        (sheet.seat, sitting.liveries[sheet.seat.state.key], is_vacant(sheet), offers.get(seat))
        for seat, sheet in desk.sheets.items()
        if visit.view.states[sheet.seat.state.key].is_rival
        and (is_vacant(sheet) or sheet.seat.away_until or seat in offers)
    ]
    ballots = open_ballots(desk)
    is_playing = desk.may_order and not visit.is_proxy and not campaign.solo
    return page(
        request,
        desk,
        "cover/clock.html",
        schedule=schedule,
        holidays=[each for each in schedule.holidays if each.last >= timezone.localdate()],
        coming=_coming(visit),
        ballots=ballots,
        voted_on=[ballot.motion.seat for ballot in ballots],
        absent=absent,
        is_playing=is_playing,
        may_move=is_playing and not sitting.impartial_umpires,
        offer=offers.get(desk.sheet.seat.pk) if is_playing else None,
    )
