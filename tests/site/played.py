"""Stored campaigns that bots have played."""

from campaign_site.journal.sitting import locked
from campaign_site.journal.writing import append
from campaign_site.turns.opening import end_if_over, turn_over
from rules.selfplay import closing_by, seat
from tests.site.campaigns import Table, road_briefing


def play(table, turns=None, bot="plain"):
    """Bots give every seat's orders, for so many turns or to the end."""
    with locked(table.campaign.slug) as sitting:
        bots, last = seat(sitting.campaign.briefing, [bot]), turns and sitting.turn.number + turns
        while not sitting.world.outcome and sitting.turn.number != last:
            head = append(sitting, closing_by(bots, sitting.world, sitting.campaign.seed))
            end_if_over(sitting)
            turn_over(sitting, head)
    return table


def seeded(briefing, seed="a seed", **options):
    table = Table(briefing, **options)
    table.campaign.seed = seed
    table.campaign.save(update_fields=["seed"])
    return table


def short_war(**changes):
    """France takes Vienna in turn 2, and wins in turn 3."""
    table = Table(road_briefing(settings={"last_turn": 3, "deeds": 5}, **changes))
    table.france.march("guard", "ulm")
    table.close()
    table.france.march("guard", "linz", "vienna")
    table.close()
    return table
