import pytest

from rules.field.battles import BattleFought
from tests.rules.positions import CROSSROADS, WAR, board, close_turn, men, news, position, where

GUARD = "france:guard@metz melee=2"


def field(*pieces, wars=WAR, **options):
    return position(*pieces, roads=CROSSROADS, wars=wars, **options)


def test_unless_the_defender_is_destroyed_both_stay_where_they_were():
    after = close_turn(field(GUARD, "austria:hussars@ulm ranged=1"), guard="ulm")
    assert (where(after, "guard"), where(after, "hussars")) == ("metz", "ulm")
    assert men(after, "guard", "hussars") == [7_000, 4_000]
    assert board(after, "military") == [6, 3, 0, 0]
    assert board(after, "political") == [97, 94, 100, 100]


def test_the_winner_enters_and_only_full_thousands_score():
    world = field(GUARD, "austria:hussars@ulm men=2999", "ulm owner=austria")
    after = close_turn(world, guard="ulm")
    assert (where(after, "guard"), after.owners["ulm"]) == ("ulm", "france")
    assert (board(after, "military")[0], board(after, "political")[1]) == (2, 98)


def test_a_victory_in_a_peaceful_states_canton_does_not_take_it():
    after = close_turn(field(GUARD, "bandits@ulm men=1000", "ulm owner=russia"), guard="ulm")
    assert (where(after, "guard"), after.owners["ulm"]) == ("ulm", "russia")


def test_supporters_lend_half_their_total_rounded_down_and_take_no_losses():
    helpers = "france:line@basel melee=1", "france:foot@mainz melee=1", "france:horse@trent melee=1"
    after = close_turn(field(GUARD, "austria:hussars@ulm ranged=1", *helpers), guard="ulm")
    assert men(after, "hussars", "line", "foot", "horse") == [1_000, 10_000, 10_000, 10_000]


@pytest.mark.parametrize(
    ("options", "present"),
    [
        ({"alliances": "france-russia", "wars": f"{WAR} russia-austria"}, ("france", "russia")),
        ({"alliances": "france-russia"}, ("france",)),
        ({"wars": f"{WAR} russia-austria"}, ("france",)),
    ],
)
def test_a_supporter_is_of_the_side_and_at_war_with_the_opposing_principal(options, present):
    world = field(GUARD, "austria:hussars@ulm", "russia:cossacks@basel", **options)
    (battle,) = news(world, None, BattleFought, guard="ulm")
    assert battle.attackers == present


def test_anyone_is_at_war_with_neutrals_who_never_support_one_another():
    pieces = "bandits@ulm", "outlaws@mainz melee=9", "russia:cossacks@basel melee=2"
    after = close_turn(field(GUARD, *pieces, alliances="france-russia"), guard="ulm")
    assert men(after, "bandits") == [1_000]


def test_kills_are_shared_by_those_present_and_losses_cost_every_ally_in_full():
    pieces = "bandits@ulm men=5000 ranged=1", "russia:cossacks@basel"
    after = close_turn(field(GUARD, *pieces, alliances="france-russia-prussia"), guard="ulm")
    assert board(after, "military") == [2, 0, 2, 0]
    assert board(after, "political") == [97, 100, 97, 97]


def test_a_garrison_behind_a_legion_is_a_battle_of_its_own():
    world = field(GUARD, "austria:hussars@ulm men=1500", "ulm owner=austria value=3 men=2500")
    battles = news(world, None, BattleFought, guard="ulm")
    assert [battle.losses for battle in battles] == [(0, 1_500), (0, 2_500)]
    after = close_turn(world, guard="ulm")
    assert (after.owners["ulm"], board(after, "military")[0]) == ("france", 3)
    # Inherited at none, and then one upkeep's recovery.
    assert after.garrisons["ulm"].men == 1_000


def test_a_garrison_that_holds_keeps_the_victor_out():
    world = field(GUARD, "austria:hussars@ulm men=1000", "ulm owner=austria value=3 men=9000")
    after = close_turn(world, guard="ulm")
    assert (where(after, "guard"), after.owners["ulm"]) == ("metz", "austria")


def test_a_garrison_has_supporters_and_always_fights_a_clash():
    pieces = "ulm owner=austria value=1 men=1000", "austria:hussars@passau melee=6"
    after = close_turn(field(GUARD, *pieces, battles="tabletop"), guard="ulm")
    assert (men(after, "guard"), after.engagements) == ([7_000], [])


def test_a_routed_defender_withdraws_and_a_routed_attacker_stays():
    world = field(GUARD, "austria:hussars@ulm", rout=30)
    after = close_turn(world, guard="ulm")
    assert (where(after, "guard"), where(after, "hussars")) == ("ulm", "passau")
    after = close_turn(world, hussars="metz")
    assert (where(after, "hussars"), men(after, "hussars")) == ("ulm", [7_000])


@pytest.mark.parametrize("defender", ["bandits@ulm", "ulm value=1 men=10000"])
def test_routed_neutrals_and_garrisons_surrender_and_prisoners_score_nothing(defender):
    after = close_turn(field(GUARD, defender, rout=30), guard="ulm")
    assert (where(after, "guard"), men(after, "bandits")) == ("ulm", [0])
    assert board(after, "military")[0] == 3


def test_a_deed_is_the_first_taking_of_a_stronghold_that_a_state_did_not_start_with():
    world = field(GUARD, "austria:hussars@passau", "ulm owner=austria value=1", deeds=4)
    for _ in range(2):
        world = close_turn(close_turn(world, guard="ulm metz"), hussars="ulm passau")
        assert (world.owners["ulm"], board(world, "glory")) == ("austria", [4, 0, 0, 0])
