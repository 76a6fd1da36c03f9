from collections.abc import Iterator

from campaign_site.encounters.choices import OpenStandoff, open_standoffs
from campaign_site.encounters.deployments import ZoneBattle, zone_battles
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.needs import Need, finds_needs
from rules.field.standoffs import finishes

Encounter = ZoneBattle | OpenStandoff


def _needs(visit: Visit, encounter: Encounter, task: str, default: str) -> Iterator[Need]:
    for seat in encounter.awaited:
        if seat == visit.seat:
            yield Need(task, encounter.url(visit), default)
        elif seat.member and visit.is_judge:
            url = encounter.url(visit, **{"as": seat.pk})
            yield Need(f"{task}, for {seat.member} ({seat})", url, default)


def moves_awaited(visit: Visit) -> Iterator[Need]:
    """The visitor's own; the umpire's are those of the members who have no account."""
    view, judge = visit.view, visit.is_judge
    if any(judge or visit.state in each.states for each in view.zone_engagements):
        for battle in zone_battles(visit.sitting):
            task = f"Deploy for the battle at {battle.place}"
            yield from _needs(visit, battle, task, "When the turn closes, a bot deploys instead.")
    if any(judge or visit.state in t.contest.seats for t in view.twists.values() if t.contest):
        for standoff in open_standoffs(visit.sitting):
            task = f"Choose for round {standoff.round} of the standoff at {standoff.place}"
            yield from _needs(visit, standoff, task, "When the turn closes, a bot chooses instead.")


@finds_needs
def encounters(desk: Desk) -> Iterator[Need]:
    visit, view = desk.visit, desk.visit.view
    yield from moves_awaited(visit)
    for twist in view.twists.values():
        if twist.contest and twist.contest.tabled and visit.is_judge:
            yield Need(
                f"Report the fight for the twist at {view.board[twist.canton].name}",
                visit.url("encounters:report", twist.id),
                f"When turn {finishes(view, twist.contest)} closes, bots finish the standoff.",
            )
