import pytest
from msgspec.structs import replace

from rules.field.supply import Muster
from tests.rules.positions import WAR, board, close_turn, failures, men, position, wait

CAPITAL = "paris owner=france value=1"


def worn(world, legion, left):
    world.place(replace(world.legions[legion], men=left))
    return world


@pytest.mark.parametrize(
    ("pieces", "left"),
    [
        ([CAPITAL, "metz owner=france", "ulm owner=france"], 10_000),
        ([CAPITAL, "metz owner=russia", "ulm owner=france", "passau owner=prussia"], 10_000),
        (["ulm owner=russia value=1"], 10_000),
        ([CAPITAL, "metz owner=prussia", "ulm owner=france"], 9_000),
        ([CAPITAL, "metz owner=france", "passau owner=prussia"], 9_000),
        (["paris owner=france", "metz owner=france", "ulm owner=france"], 9_000),
    ],
)
def test_supply_is_a_chain_of_the_sides_cantons_to_one_of_its_strongholds(pieces, left):
    world = position("france:guard@passau", *pieces, alliances="france-russia", supply=True)
    assert men(close_turn(world), "guard") == [left]


def test_occupation_comes_before_supply():
    world = position(
        "france:guard@ulm", "france:line@metz", CAPITAL, "ulm owner=prussia", supply=True
    )
    assert men(close_turn(world), "guard") == [10_000]


def test_starving_to_nothing_scores_no_points_and_neutrals_do_not_starve():
    after = close_turn(position("france:guard@ulm men=800", "bandits@linz", supply=True))
    assert men(after, "guard", "bandits") == [0, 10_000]
    assert board(after, "political") == [100] * 4


def test_a_legion_in_a_stronghold_of_its_side_recovers_up_to_full_strength():
    world = position("russia:cossacks@paris", CAPITAL, alliances="france-russia")
    worn(world, "cossacks", 8_500)
    assert [men(wait(world, turns), "cossacks") for turns in (1, 2)] == [[9_500], [10_000]]


def test_nobody_recovers_in_the_field_and_neutrals_nowhere():
    world = position("france:guard@metz", "metz owner=france", "bandits@paris", CAPITAL)
    after = close_turn(worn(worn(world, "guard", 5_000), "bandits", 5_000))
    assert men(after, "guard", "bandits") == [5_000, 5_000]


def test_every_garrison_recovers_even_an_unowned_one():
    world = position("france:guard@metz melee=1", "ulm value=1 men=9000")
    assert close_turn(world, guard="ulm").garrisons["ulm"].men == 7_000


def test_pinned_legions_neither_starve_nor_recover_nor_muster():
    pieces = "france:guard@paris", "austria:hussars@metz", CAPITAL
    world = position(*pieces, wars=WAR, battles="tabletop", supply=True)
    after = close_turn(worn(world, "guard", 5_000), guard="metz")
    assert men(after, "guard", "hussars") == [5_000, 10_000]
    assert failures(after, france=Muster("guard")) == ["pinned"]


@pytest.mark.parametrize(("had", "has"), [(5_000, 8_000), (9_000, 10_000)])
def test_muster_restores_three_thousand_up_to_full_strength(had, has):
    world = worn(position("france:guard@metz", CAPITAL, supply=True), "guard", had)
    assert men(close_turn(world, france=Muster("guard")), "guard") == [has]


def test_muster_needs_supply_and_missing_men():
    world = position("france:guard@linz", CAPITAL, supply=True)
    assert failures(world, france=Muster("guard")) == ["full_strength"]
    assert failures(worn(world, "guard", 5_000), france=Muster("guard")) == ["unsupplied"]
