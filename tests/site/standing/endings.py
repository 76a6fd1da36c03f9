from msgspec.structs import replace

from campaign_site.standing.models import Result
from tests.site.campaigns import Table, road_briefing


def short_table(turns=2, humans=None, **options):
    """A campaign that ends after so many turns."""
    return Table(road_briefing(settings={"last_turn": turns, "overtime": 0}), humans, **options)


def change_state(table, state, **fields):
    table.rewrite(lambda w: w.states.update({state: replace(w.states[state], **fields)}))


def play_turn(table, silent=()):
    for state, person in table.people.items():
        if state not in silent:
            person.ready()
    table.close()


def finish(table, order=("france", "austria", "russia"), silent=()):
    """Plays it out, with the states in this order on every board."""
    for points, state in zip((9000, 6000, 3000), order, strict=True):
        change_state(table, state, military=points, political=points, glory=points)
    for _ in range(table.world.settings.last_turn - table.turn.number + 1):
        play_turn(table, silent)
    assert table.sitting.campaign.is_over


def result_of(person):
    return Result.objects.get(player=person.player, campaign=person.table.campaign)
