from collections.abc import Iterator

from campaign_site.duels.combats import combats_of
from campaign_site.orders.desk import Desk
from campaign_site.play.needs import Need, finds_needs


@finds_needs
def unnamed_champions(desk: Desk) -> Iterator[Need]:
    for combat in combats_of(desk):
        if combat.is_open and not combat.named:
            task = f"Name a praetor for single combat with {combat.rival_name}"
            yield Need(task, desk.visit.url("duels:list"), combat.default)
