"""Campaigns on a clock that the test moves."""

from datetime import UTC, datetime

from campaign_site.turns.tasks import sweep

MONDAY = datetime(2027, 1, 4, 12, tzinfo=UTC)


def run_out(clock, table, *speakers):
    """These seats each save an order, and the deadline passes."""
    for state in speakers:
        legion = table.world.legions_of(table.seat(state).command)[0]
        assert table.people[state].order("muster", legion=legion.id).status_code == 302
    clock.move_to(table.turn.deadline)
    sweep()


def records(table):
    """Turns kept and missed, by the state of each present player."""
    tenures = table.campaign.tenures.filter(ended=None)
    return {each.seat.state.key: (each.kept, each.missed) for each in tenures}
