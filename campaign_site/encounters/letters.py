"""Mail that asks for a move, and mail that tells of a result between closings."""

from collections.abc import Container, Iterable
from datetime import timedelta

from django.utils import timezone

from campaign_site.encounters.needs import Encounter, moves_awaited
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue
from campaign_site.reports.letters import visit_for
from campaign_site.reports.wording import Teller
from campaign_site.turns.opening import tell
from rules.world.ids import StateId

# Those who are playing round after round at their screens need no mail for each.
GRACE = timedelta(minutes=10)


def summon(
    sitting: Sitting, encounters: Iterable[Encounter], after: timedelta = timedelta()
) -> None:
    """Asks those awaited for their moves, in place of any such request that has not gone yet."""
    players = {seat.player for each in encounters for seat in each.awaited if seat.player}
    if not players or sitting.campaign.solo:
        return
    about, due = {"campaign": sitting.campaign.pk}, timezone.now() + after
    unsent = Notice.objects.filter(kind="move", player__in=players, due__isnull=False)
    unsent.filter(about__campaign=sitting.campaign.pk).update(due=None)
    topic = sitting.turn.head.topic
    queue(Notice(kind="move", player=each, about=about, topic=topic, due=due) for each in players)


@composes("move")
def move_awaited(notice: Notice) -> Letter | None:
    visit = visit_for(notice)
    if not visit or not (needs := list(moves_awaited(visit))):
        return None
    subject = f"{visit.campaign.name}: {needs[0].text}"
    return letter("move", subject, {"visit": visit, "needs": needs})


def tell_result(visit: Visit, states: Container[StateId], headline: str, url: str) -> None:
    """Of the latest step, to these states' players but the visitor, who is looking at it."""
    sitting = visit.sitting
    players = (seat.player for seat in sitting.seats if seat.state.key in states)
    others = [player for player in players if player and player != visit.player]
    tell(sitting, "encounter", others, step=sitting.turn.head_id, headline=headline, url=url)


@composes("encounter")
def result(notice: Notice) -> Letter | None:
    visit = visit_for(notice)
    if not visit or not (step := visit.sitting.live_steps.filter(pk=notice.about["step"]).first()):
        return None
    lines = Teller(visit.campaign.words, visit.view).sentences(visit.events_of(step.dispatches))
    subject = f"{visit.campaign.name}: {notice.about['headline']}"
    return letter(
        "encounter", subject, {"visit": visit, "lines": lines, "url": notice.about["url"]}
    )
