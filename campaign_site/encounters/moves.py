"""Deploying and choosing, for the pages and the API alike. Callers hold the campaign's lock."""

from django.urls import reverse

from campaign_site.campaigns.refusals import RefusedError, StaleError
from campaign_site.encounters.choices import OpenStandoff, open_standoffs
from campaign_site.encounters.deployments import Camp, ZoneBattle
from campaign_site.encounters.letters import GRACE, summon, tell_result
from campaign_site.journal.visits import Visit
from rules.contests.standoff import LAST_ROUND, Choice
from rules.contests.zones import Deployment
from rules.world.ids import StateId


def own_camp(visit: Visit, battle: ZoneBattle) -> Camp:
    if not (camp := battle.camp_of(visit)):
        raise RefusedError("You command neither principal in this battle.")
    return camp


def deploy(visit: Visit, battle: ZoneBattle, camp: Camp, deployment: Deployment) -> bool:
    """Says whether the battle has now been fought."""
    if not battle.seal(camp, deployment):
        return False
    engagement = battle.engagement
    url = reverse("encounters:battle", args=[visit.campaign.slug, visit.turn.number, engagement.id])
    tell_result(visit, engagement.states, f"the battle at {battle.place} has been fought", url)
    return True


def find_standoff(visit: Visit, opened: int, key: str) -> OpenStandoff | None:
    standoffs = open_standoffs(visit.sitting)
    return next((x for x in standoffs if (x.contest.opened, x.twist.id) == (opened, key)), None)


def chooser_for(visit: Visit, standoff: OpenStandoff, number: int) -> StateId:
    """The seat for which the visitor may choose in that round."""
    if not (seat := standoff.seat_of(visit)):
        raise RefusedError("You have no choice to make in this standoff.")
    if not standoff.round <= number <= LAST_ROUND:
        raise StaleError(f"That was not saved: round {standoff.round} is open now.")
    return seat


def choose(
    visit: Visit, standoff: OpenStandoff, seat: StateId, number: int, choice: Choice
) -> None:
    if not standoff.seal(seat, number, choice):
        return
    contest, key = standoff.contest, standoff.twist.id
    if going_on := find_standoff(visit, contest.opened, key):
        summon(visit.sitting, [going_on], after=GRACE)
    else:
        url = reverse("encounters:standoff", args=[visit.campaign.slug, contest.opened, key])
        headline = f"the standoff at {standoff.place} is over"
        tell_result(visit, contest.states(*contest.seats), headline, url)
