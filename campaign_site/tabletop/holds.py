"""When an engagement is settled as a clash, and what puts that off."""

from django.utils import timezone

from campaign_site.journal.sitting import Sitting
from campaign_site.tabletop.models import Fixture
from rules.field.engagements import falls_due
from rules.world.pieces import Engagement


def fixtures_of(sitting: Sitting) -> list[tuple[Engagement, Fixture]]:
    """The engagements open on the table. One that nobody has spoken of has an unsaved row."""
    world, campaign = sitting.world, sitting.campaign
    if world.settings.battles != "tabletop" or not world.engagements:
        return []
    rows = campaign.fixtures.filter(battle__in=[each.id for each in world.engagements])
    saved = {row.battle: row for row in rows}
    return [
        (each, saved.get(each.id) or Fixture(campaign=campaign, battle=each.id, opened=each.opened))
        for each in world.engagements
    ]


def is_booked(fixture: Fixture) -> bool:
    return bool(fixture.date and fixture.date > timezone.now() and not fixture.proposed_by)


def clash_turn(sitting: Sitting, engagement: Engagement, fixture: Fixture) -> int:
    """The turn whose closing settles it, bookings apart."""
    world = sitting.world
    due = falls_due(world, engagement)
    if fixture.disputed_on is not None:
        bought = max(due, fixture.disputed_on) + 1
        due = world.settings.final_turn if sitting.impartial_umpires else bought
    return min(max(due, world.turn), world.settings.final_turn)


def is_held(sitting: Sitting, engagement: Engagement, fixture: Fixture) -> bool:
    turn = sitting.world.turn
    return turn >= falls_due(sitting.world, engagement) and (
        is_booked(fixture) or turn < clash_turn(sitting, engagement, fixture)
    )
