from django import template

from campaign_site.cantons.liveries import Livery
from campaign_site.contests.battles import Battle
from campaign_site.encounters.balance import remedy
from campaign_site.journal.visits import Visit
from rules.field.standoffs import finishes
from rules.field.zone_battles import ZonesFought
from rules.world.pieces import Party

register = template.Library()
register.filter(remedy)
register.simple_tag(finishes)


@register.filter
def livery_of(party: Party, visit: Visit) -> Livery | None:
    """Its principal's. The neutrals have none."""
    return visit.sitting.liveries[party.states[0]] if party.states else None


@register.filter
def seen_by(fought: ZonesFought, visit: Visit) -> Battle:
    """From behind the reader's own side, or else the attacker's."""
    side = visit.view.side(visit.state) if visit.state else ()
    near, far = (1, 0) if fought.principals[1].state in side else (0, 1)
    names = fought.principals[near].name, fought.principals[far].name
    return Battle(fought.deployments[near], fought.deployments[far], names)


@register.filter
def left_to_bots(fought: ZonesFought) -> list[str]:
    return [x.name for x, by_bot in zip(fought.principals, fought.by_bot, strict=True) if by_bot]
