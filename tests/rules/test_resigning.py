import pytest

from rules.politics.resigning import Resign
from rules.world.play import IllegalStepError
from tests.rules.positions import WAR, after, board, close_turn, position, where


def test_a_lone_leaver_costs_every_rival_fifty_and_its_enemies_forty_more():
    world = after(position(wars=WAR, austria={"political": 0}), Resign("france"))
    assert board(world, "political") == [100, -90, 50, 50]


def test_an_allied_leaver_costs_allies_twenty_and_others_thirty_and_leaves_for_free():
    world = after(position(wars=WAR, alliances="france-russia"), Resign("france"))
    assert (board(world, "political"), world.treaties.alliances) == ([100, 30, 80, 70], ())


def test_a_resigned_state_is_no_rival_so_pays_for_no_later_resignation():
    world = after(position(), Resign("france"), Resign("austria"))
    assert board(world, "political") == [100, 50, 0, 0]


def test_a_resigned_state_plays_on_but_no_longer_counts_for_victory():
    leads = {"france": {"military": 9, "glory": 9}, "russia": {"military": 1, "glory": 1}}
    world = after(position("france:guard@ulm", last_turn=1, **leads), Resign("france"))
    world = close_turn(world, guard="metz")
    assert (where(world, "guard"), world.outcome.winner) == ("metz", "russia")


def test_the_last_rival_left_wins_between_turns():
    world = after(position(states="france austria"), Resign("france"))
    assert (world.turn, world.outcome.winner) == (1, "austria")


def test_a_state_resigns_once():
    with pytest.raises(IllegalStepError, match="resigned already"):
        after(position(), Resign("france"), Resign("france"))
