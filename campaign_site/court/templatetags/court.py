"""The court, as any page of a campaign may show it."""

from django import template

from campaign_site.court import wares
from campaign_site.court.rooms import ROOMS, Room
from campaign_site.court.steward import Steward, conducts
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.reports.wording import Teller
from rules.world.catalogue.boons import describe_boons
from rules.world.catalogue.purse import RESOURCES, Purse
from rules.world.households import Quarrel
from rules.world.ids import EntryId
from rules.world.pieces import Item, Troops
from rules.world.treaties import Vendetta

register = template.Library()
register.filter(conducts)


@register.simple_tag
def court_rooms() -> tuple[Room, ...]:
    return ROOMS


@register.simple_tag(takes_context=True)
def the_steward(context: template.Context) -> Steward | None:
    """The page's own if it has one, whose sums are done already."""
    desk: Desk = context["desk"]
    return context.get("steward") or (Steward(desk) if conducts(desk) else None)


@register.filter
def ware(what: EntryId | Item, visit: Visit) -> wares.Ware:
    master = what.owner if isinstance(what, Item) and what.kind == "praetor" else None
    vigour = visit.view.boon(master, "vigour") if master else 0
    return wares.ware(visit.view.codex, visit.campaign.words, what, vigour)


@register.filter
def coins(purse: Purse) -> list[tuple[str, int, str]]:
    """Each resource, how many there are, and what so many are called."""
    held = zip(RESOURCES, purse.amounts, strict=True)
    return [(name, n, name.removesuffix("s") if n == 1 else name) for name, n in held]


@register.filter
def face_down(troops: Troops) -> int:
    return sum(not item.entry for item in troops.attachments)


@register.filter
def boons_of(place: EntryId, visit: Visit) -> list[str]:
    return describe_boons(visit.view.codex.catalogue.places[place].boons, visit.campaign.words)


@register.filter
def strife_by(strife: Quarrel | Vendetta, teller: Teller) -> str:
    return teller.say("strife", "quarrel" if isinstance(strife, Quarrel) else "vendetta", strife)
