import pytest

from rules.field.engagements import Report
from rules.politics.ledger import Award
from rules.politics.resigning import Resign
from rules.world.play import IllegalStepError
from tests.rules.positions import WAR, after, board, close_turn, position, wait

AHEAD = {"military": 5, "glory": 5}


def test_the_regency_passes_clockwise():
    assert [wait(position(), n).regent for n in (1, 3, 4)] == ["austria", "prussia", "france"]


def test_two_boards_win_from_the_last_turn_on_and_nothing_follows_the_end():
    world = close_turn(position(russia=AHEAD, last_turn=2))
    assert world.outcome is None
    world = close_turn(world)
    assert (world.outcome.winner, world.turn, world.regent) == ("russia", 3, "russia")
    with pytest.raises(IllegalStepError, match="over"):
        close_turn(world)


@pytest.mark.parametrize(
    ("options", "won"),
    [
        ({"france": {"military": 5}}, False),
        ({"france": AHEAD, "russia": {"glory": 5}}, False),
        ({"france": AHEAD, "russia": {"glory": 5}, "alliances": "france-russia"}, False),
        ({"france": AHEAD, "clear_lead": 6}, False),
        ({"france": AHEAD, "clear_lead": 5}, True),
    ],
)
def test_a_lead_must_be_clear_of_every_rival_on_two_boards(options, won):
    assert bool(close_turn(position(last_turn=1, **options)).outcome) == won


def test_a_locked_campaign_can_be_won_at_a_closing_in_overtime():
    world = close_turn(position(france={"military": 5}, last_turn=1))
    world = after(world, Award("france", 1, "Valour"))
    assert world.outcome is None
    assert close_turn(world).outcome.winner == "france"


def test_after_overtime_it_is_drawn_and_states_rank_by_the_sum_of_their_places():
    world = position(
        france={"military": 5, "glory": 1}, russia={"glory": 5}, last_turn=1, overtime=2
    )
    assert wait(world, 2).outcome is None
    outcome = wait(world, 3).outcome
    assert outcome.winner is None
    assert outcome.ranks == {"france": 1, "russia": 1, "austria": 3, "prussia": 3}


def test_an_engagement_postpones_the_check_until_a_report_settles_it():
    pieces = "france:guard@ulm", "bandits@passau"
    world = position(*pieces, france={"glory": 1}, battles="tabletop", last_turn=1)
    world = close_turn(world, guard="passau")
    assert world.outcome is None
    assert after(world, Report("passau", "draw", {"bandits": 1_000})).outcome.winner == "france"


def test_a_state_with_no_legion_and_no_stronghold_is_out_at_no_cost_to_anyone():
    pieces = "france:guard@paris", "krakow owner=russia value=1", "prussia:jaegers@ulm"
    world = position(
        *pieces, "linz owner=austria", reserves=False, wars=WAR, alliances="austria-prussia"
    )
    world = close_turn(world)
    assert [state.id for state in world.states.values() if state.out] == ["austria"]
    assert (world.owners.get("linz"), world.treaties.wars, world.treaties.alliances) == (
        None,
        [],
        (),
    )
    assert (world.regent, board(world, "political")) == ("russia", [100, 100, 101, 100])
    with pytest.raises(IllegalStepError, match="is out"):
        after(world, Resign("austria"))


def test_the_last_rival_wins_but_states_go_out_only_at_upkeep():
    pieces = "france:guard@ulm", "austria:hussars@passau"
    world = position(*pieces, states="france austria", reserves=False, wars=WAR, battles="tabletop")
    world = after(close_turn(world, guard="passau"), Report("passau", "draw", {"guard": 10_000}))
    assert world.outcome is None
    assert close_turn(world).outcome.winner == "austria"


def test_it_is_drawn_if_the_last_rivals_go_out_together():
    assert close_turn(position(reserves=False)).outcome.winner is None
