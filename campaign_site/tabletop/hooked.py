from django.db.models import F
from msgspec.structs import replace

from campaign_site.journal.sitting import Sitting
from campaign_site.tabletop.holds import fixtures_of, is_held
from campaign_site.turns.hooks import adds_to_closing, follows_undo
from rules.field.battles import BattleFought
from rules.politics.appeals import AppealDecided, AppealLodged
from rules.turn import Closing


@adds_to_closing
def hold_engagements(sitting: Sitting, closing: Closing) -> Closing:
    held = [each.canton for each, row in fixtures_of(sitting) if is_held(sitting, each, row)]
    return replace(closing, held=(*closing.held, *held))


@follows_undo
def reopen_fixtures(sitting: Sitting) -> None:
    world, fixtures = sitting.world, sitting.campaign.fixtures
    # A turn played again can give another engagement the same id.
    fixtures.filter(opened__gte=world.turn).delete()
    reopened = fixtures.filter(battle__in=[each.id for each in world.engagements])
    reopened.exclude(counted_on=None).update(counted_on=None, reported_by="", objection="")
    reopened.filter(disputed_on__gt=world.turn).update(disputed_on=world.turn)
    reopened.update(version=F("version") + 1)


@follows_undo
def match_petitions(sitting: Sitting) -> None:
    """Steps may have been dropped or taken again, so the rows follow what the journal now says."""
    if not (rows := list(sitting.campaign.petitions.all())):
        return
    steps = sitting.live_steps.filter(turn__gte=min(row.fought for row in rows)).only("events")
    events = [event for step in steps for _, event in step.dispatches]
    fought = {event.battle for event in events if isinstance(event, BattleFought)}
    lodged = {event.appeal for event in events if isinstance(event, AppealLodged)}
    decided = {event.appeal: event for event in events if isinstance(event, AppealDecided)}
    kept = [row for row in rows if row.appeal in lodged and row.appeal.battle in fought]
    for row in kept:
        if decision := decided.get(row.appeal):
            row.verdict, row.granted = decision.verdict, decision.glory
        else:
            row.verdict, row.granted, row.reason = "", 0, ""
    sitting.campaign.petitions.exclude(pk__in=[row.pk for row in kept]).delete()
    sitting.campaign.petitions.bulk_update(kept, ["verdict", "granted", "reason"])
