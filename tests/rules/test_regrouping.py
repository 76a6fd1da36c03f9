"""Detaching, merging and commands."""

import pytest

from rules.field.regrouping import Detach, Merge
from rules.politics.war import DeclareWar
from tests.rules.positions import close_turn, failures, march, men, position, where

DIVIDED = {"commands": ["North", "South"]}


def strength(legion):
    return legion.men, legion.full, legion.values


def test_a_detachment_takes_its_share_rounded_down_and_the_parent_keeps_the_rest():
    world = position(
        "france:guard@ulm ranged=1 melee=7", "metz owner=russia", alliances="france-russia"
    )
    after = close_turn(world, france=Detach("guard", "metz", 4_000))
    assert strength(after.at("metz")) == (4_000, 4_000, (0, 2, 0))
    assert strength(after.at("ulm")) == (6_000, 6_000, (1, 5, 0))


def test_full_strength_is_apportioned_too():
    world = position("france:guard@metz", "metz owner=france")
    after = close_turn(world, france=[march("guard", "ulm", True), Detach("guard", "metz", 4_500)])
    assert (after.at("metz").full, after.at("ulm").full) == (5_000, 5_000)


@pytest.mark.parametrize(
    ("pieces", "order", "cause"),
    [
        ([], Detach("guard", "metz", 1), "not_our_canton"),
        (["paris owner=france"], Detach("guard", "paris", 1), "not_adjacent"),
        (["metz owner=france", "bandits@metz"], Detach("guard", "metz", 1), "occupied"),
        (["metz owner=france terrain=impassable"], Detach("guard", "metz", 1), "impassable"),
        (["metz owner=france"], Detach("guard", "metz", 10_000), "too_few_to_detach"),
        (["france:line@paris"], Merge("guard", "line"), "not_adjacent"),
        (["russia:cossacks@metz"], Merge("guard", "cossacks"), "nothing_to_join"),
        ([], Merge("guard", "guard"), "nothing_to_join"),
    ],
)
def test_what_stops_a_detach_or_a_merge(pieces, order, cause):
    world = position("france:guard@ulm", *pieces, alliances="france-russia")
    assert failures(world, france=order) == [cause]


def test_neither_works_while_pinned():
    pieces = "france:guard@ulm", "france:line@metz", "bandits@passau"
    world = close_turn(position(*pieces, battles="tabletop", slots=3), guard="passau")
    orders = [Detach("guard", "metz", 1), Merge("guard", "line"), Merge("line", "guard")]
    assert failures(world, france=orders) == ["pinned"] * 3


def test_a_merge_sums_strength_averages_level_and_keeps_the_slower_pace():
    world = position("france:guard@ulm melee=3 level=4 move=3", "france:line@metz men=5000 melee=2")
    after = close_turn(world, france=Merge("line", "guard"))
    guard = after.at("ulm")
    assert (strength(guard), guard.level, guard.move) == ((15_000, 15_000, (0, 5, 0)), 3, 2)
    assert men(after, "line") == [0]


def test_merging_gives_no_second_march():
    world = position("france:guard@ulm", "france:line@paris", slots=3)
    orders = [march("line", "metz"), Merge("line", "guard"), march("guard", "passau")]
    assert failures(world, france=orders) == ["already_marched"]


def test_commands_have_their_own_slots_and_act_in_briefing_order_before_the_next_state():
    pieces = "france:guard@metz", "france:line@passau command=2", "austria:hussars@vienna"
    world = position(*pieces, france=DIVIDED)
    assert where(close_turn(world, line="ulm", guard="ulm"), "guard") == "ulm"
    assert where(close_turn(world, hussars="linz", line="linz"), "line") == "linz"


def test_a_command_orders_only_its_own_legions_and_only_the_first_conducts_diplomacy():
    world = position("france:guard@metz", france=DIVIDED)
    orders = {"france/2": [march("guard", "ulm"), DeclareWar("austria")]}
    assert failures(world, **orders) == ["not_your_legion", "not_first_command"]


def test_a_legion_may_be_given_up_to_another_command():
    world = position("france:guard@metz", "france:line@ulm command=2", france=DIVIDED)
    line = close_turn(world, france=Merge("guard", "line")).legions["line"]
    assert (line.men, line.command) == (20_000, 2)
