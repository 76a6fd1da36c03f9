from collections.abc import Iterator

from campaign_site.orders.desk import Desk
from campaign_site.play.needs import Need, finds_needs


@finds_needs
def turn_set_aside(desk: Desk) -> Iterator[Need]:
    visit = desk.visit
    if visit.turn.is_set_aside and visit.is_umpire:
        text = f"Turn {visit.turn.number} could not be closed"
        yield Need(text, visit.url("health:set_aside"), "It waits until it is tried again.")
