"""The budgets hold for any number of players and turns, even in a process that has no map yet."""

import pytest

from campaign_site.cantons.charts import load_chart
from campaign_site.journal.sitting import locked
from campaign_site.turns import clock
from campaign_site.turns.closing import close_if_due
from rules.briefings.hexes import hex_briefing
from rules.codec import encode
from rules.field.marching import March
from tests.site.campaigns import Table
from tests.site.queries import counted


@pytest.mark.parametrize(("states", "turns"), [(2, 0), (12, 8)])
def test_the_busiest_paths_keep_their_query_budgets(db, states, turns):
    briefing = hex_briefing(states, "queries")
    table = Table(briefing, [state.id for state in briefing.states[: states // 2 + 1]])
    for _ in range(turns):
        table.close()
    world, turn = table.world, table.turn.pk
    state = next(state for state in table.people if world.legions_of(world.commands(state)[0]))
    person = table.people[state]
    order = encode(next(March.candidates(world, world.commands(state)[0]))).decode()

    load_chart.cache_clear()
    with counted() as saving:
        response = person.client.post(
            table.url("play:give"), {"turn": turn, "order": order}, headers={"HX-Request": "true"}
        )
    assert response.status_code == 200
    load_chart.cache_clear()
    with counted() as opening:
        person.read("play:game")
    with locked(table.campaign.slug) as sitting:
        clock.close_now(sitting)
    load_chart.cache_clear()
    with counted() as closing:
        assert close_if_due(turn)

    assert len(saving) <= 6, saving
    assert len(opening) <= 5, opening
    assert len(closing) <= 15, closing
