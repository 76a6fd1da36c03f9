import pytest

from rules.field.marching import MarchHalted
from rules.field.routes import best_routes, routes_to
from tests.rules.positions import (
    CROSSROADS,
    WAR,
    board,
    close_turn,
    failures,
    march,
    men,
    news,
    position,
    where,
)

GUARD = "france:guard@metz move=3 melee=1"


def test_of_two_marches_on_one_canton_the_regents_arrives():
    rivals = "france:guard@ulm", "austria:hussars@linz"
    world = close_turn(position(*rivals, regent="austria"), hussars="passau", guard="passau")
    assert world.at("passau").id == "hussars"


def test_an_earlier_phase_beats_the_regent():
    world = position("france:guard@ulm", "austria:hussars@linz")
    after = close_turn(world, france=[None, march("guard", "passau")], hussars="passau")
    assert after.at("passau").id == "hussars"


def test_an_order_beyond_the_slots_is_passed_over():
    after = close_turn(position(GUARD), france=[None, None, march("guard", "ulm")])
    assert where(after, "guard") == "metz"


@pytest.mark.parametrize(
    ("terrain", "path", "cause"),
    [
        ("plain", "", "no_path"),
        ("plain", "passau", "broken_path"),
        ("plain", "ulm linz", "broken_path"),
        ("plain", "ulm passau linz vienna", "too_far"),
        ("rough", "ulm passau linz", "too_far"),
        ("impassable", "ulm passau", "impassable"),
    ],
)
def test_a_flawed_path_fails_whole(terrain, path, cause):
    world = position(GUARD, f"passau terrain={terrain}")
    assert failures(world, guard=path) == [cause]
    assert where(close_turn(world, guard=path), "guard") == "metz"


def test_one_canton_is_always_allowed():
    world = position("france:guard@metz move=1", "ulm terrain=rough")
    assert where(close_turn(world, guard="ulm"), "guard") == "ulm"


def test_a_forced_march_goes_one_further_for_a_thousand_men_and_no_points():
    after = close_turn(position(GUARD), france=march("guard", "ulm passau linz vienna", True))
    assert (where(after, "guard"), men(after, "guard")) == ("vienna", [9_000])
    assert board(after, "political") == [100] * 4


def test_a_forced_march_needs_more_than_a_thousand_men():
    world = position("france:guard@metz men=1000")
    assert failures(world, france=march("guard", "ulm", True)) == ["too_few_to_force"]


def test_a_forced_march_costs_nothing_if_it_fails_but_is_paid_for_if_it_halts():
    world = position(GUARD, "ulm owner=austria", closed=WAR)
    assert men(close_turn(world, france=march("guard", "linz", True)), "guard") == [10_000]
    assert men(close_turn(world, france=march("guard", "ulm", True)), "guard") == [9_000]


def test_a_legion_marches_once_a_turn_and_a_failed_march_does_not_count():
    world = position(GUARD, slots=3)
    orders = [march("guard", "linz"), march("guard", "ulm"), march("guard", "passau")]
    assert failures(world, france=orders) == ["broken_path", "already_marched"]


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        (["passau owner=prussia"], "closed_border"),
        (["passau owner=prussia", "austria:hussars@passau"], "closed_border"),
        (["passau owner=russia value=1", "austria:hussars@passau"], "sanctuary"),
        (["passau owner=russia value=1", "bandits@passau"], "sanctuary"),
        (["russia:cossacks@passau"], "foreign_legion"),
        (["prussia:jaegers@passau"], "foreign_legion"),
    ],
)
def test_a_halted_legion_stays_in_the_last_canton_it_entered(pieces, cause):
    world = position(GUARD, *pieces, wars=WAR, closed="france-prussia")
    (halt,) = news(world, "france", MarchHalted, guard="ulm passau linz")
    assert (halt.canton, halt.short_of, halt.cause) == ("ulm", "passau", cause)
    assert where(close_turn(world, guard="ulm passau linz"), "guard") == "ulm"


@pytest.mark.parametrize(
    "piece", ["france:line@ulm", "russia:cossacks@ulm", "ulm owner=prussia value=1 men=5000"]
)
def test_friends_and_peaceful_strongholds_are_passed_but_never_stopped_in(piece):
    world = position(GUARD, piece, "bandits@linz", alliances="france-russia")
    assert where(close_turn(world, guard="ulm passau"), "guard") == "passau"
    assert where(close_turn(world, guard="ulm"), "guard") == "metz"


def test_a_battle_met_while_passing_through_is_a_halt():
    after = close_turn(position(GUARD, "france:line@ulm", "bandits@passau"), guard="ulm passau")
    assert (where(after, "guard"), men(after, "bandits")) == ("metz", [10_000])


def test_a_march_ends_at_a_battle_even_when_it_is_won():
    after = close_turn(position(GUARD, "bandits@ulm men=1000"), guard="ulm passau")
    assert where(after, "guard") == "ulm"


def test_entering_takes_unowned_and_enemy_cantons_only():
    world = position(GUARD, "passau owner=austria", "linz owner=russia", wars=WAR)
    after = close_turn(world, guard="ulm passau linz")
    assert [after.owners[c] for c in ("ulm", "passau", "linz")] == ["france", "france", "russia"]
    assert where(after, "guard") == "linz"


def test_a_stronghold_with_no_men_in_it_is_simply_entered():
    world = position(GUARD, "ulm owner=austria value=1 men=0", wars=WAR)
    after = close_turn(world, guard="ulm passau")
    assert (after.owners["ulm"], where(after, "guard")) == ("france", "passau")


@pytest.mark.parametrize(
    ("pieces", "refuge"),
    [
        (["basel owner=russia", "mainz owner=france", "trent owner=france"], "mainz"),
        (["metz owner=prussia", "basel owner=russia"], "basel"),
        ([], "metz"),
        (["metz value=1", "passau terrain=impassable", "bandits@basel"], "mainz"),
        (["metz owner=prussia value=1", "france:line@passau", "basel owner=austria"], "mainz"),
    ],
)
def test_a_legion_behind_a_closed_border_withdraws_to_the_best_canton(pieces, refuge):
    pieces = ["france:guard@ulm", "ulm owner=austria", *pieces]
    world = position(*pieces, roads=CROSSROADS, closed=WAR, alliances="france-russia")
    assert where(close_turn(world), "guard") == refuge


def test_a_legion_that_could_only_withdraw_into_enemy_land_surrenders_for_no_points():
    world = position("france:guard@paris", "paris value=1", "metz owner=austria", wars=WAR)
    after = close_turn(world)
    assert where(after, "guard") is None
    assert (board(after, "military"), board(after, "political")) == ([0] * 4, [100] * 4)


def test_upkeep_withdraws_from_anothers_stronghold_and_then_occupies():
    after = close_turn(position("france:guard@ulm", "ulm owner=austria value=1", wars=WAR))
    assert (after.owners["ulm"], after.owners["metz"]) == ("austria", "france")


def test_upkeep_withdraws_in_regent_order():
    pieces = "france:guard@metz", "austria:hussars@passau", "metz value=1", "passau value=1"
    after = close_turn(position(*pieces, roads=CROSSROADS, regent="austria"))
    assert (where(after, "hussars"), where(after, "guard")) == ("ulm", None)


def test_upkeep_takes_the_enemy_canton_a_legion_stands_in_but_neutrals_take_nothing():
    after = close_turn(position(GUARD, "metz owner=austria", "bandits@linz", wars=WAR))
    assert (after.owners["metz"], after.owners.get("linz")) == ("france", None)


def test_routes_reach_one_canton_further_by_a_forced_march():
    world = position("france:guard@paris")
    routes = best_routes(world, world.legions["guard"])
    assert {canton: route.forced for canton, route in routes.items()} == {
        "metz": False,
        "ulm": False,
        "passau": True,
    }


def test_the_ways_to_one_canton_come_cheapest_first():
    world = position("france:guard@metz", roads="metz-basel-ulm-metz")
    ways = routes_to(world, world.legions["guard"], "ulm")
    assert [way.path for way in ways] == [("ulm",), ("basel", "ulm")]
