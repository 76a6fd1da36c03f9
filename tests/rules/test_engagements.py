import pytest

from rules.field.engagements import Report, Settle
from rules.field.marching import MarchHalted
from rules.politics.peace import OfferPeace
from rules.world.play import IllegalStepError
from tests.rules.positions import (
    CROSSROADS,
    WAR,
    accept,
    after,
    board,
    close_turn,
    failures,
    men,
    news,
    position,
    wait,
    where,
)

PRINCIPALS = "france:guard@metz melee=2", "austria:hussars@ulm"


def facing(*pieces, wars=WAR, **options):
    roads = f"{CROSSROADS} basel-bern"
    return position(*PRINCIPALS, *pieces, roads=roads, wars=wars, battles="tabletop", **options)


def engaged(*pieces, **options):
    return close_turn(facing(*pieces, **options), guard="ulm")


def test_a_battle_between_legions_pins_both_and_hurts_neither():
    world = engaged()
    assert men(world, "guard", "hussars") == [10_000, 10_000]
    assert failures(world, guard="ulm", hussars="passau") == ["pinned", "pinned"]


def test_a_pinned_legion_halts_even_its_friends():
    world = facing("austria:line@passau")
    (halt,) = news(world, "austria", MarchHalted, guard="ulm", line="ulm trent")
    assert halt.cause == "pinned_legion"


def test_those_beside_the_field_at_the_end_of_that_turn_are_present():
    world = facing("france:line@bern", "austria:foot@trent")
    world = close_turn(world, guard="ulm", line="basel")
    assert world.engagements[0].legions == ("guard", "line", "hussars", "foot")
    late = close_turn(engaged("france:line@bern"), line="basel")
    assert late.engagements[0].legions == ("guard", "hussars")


def test_a_supporter_of_two_engagements_goes_to_the_one_opened_first():
    pieces = "france:guard@paris", "bandits@metz", "france:line@ulm", "outlaws@passau"
    world = position(*pieces, "france:foot@linz", battles="tabletop")
    world = close_turn(world, foot="passau", guard="metz")
    assert [each.attacker.legions for each in world.engagements] == [("foot", "line"), ("guard",)]


def test_a_report_scores_each_sides_total_and_moves_the_winner_in_between_turns():
    report = Report("ulm", "attacker", {"guard": 600, "line": 600, "hussars": 4_000})
    world = after(engaged("france:line@basel"), report)
    assert (world.turn, where(world, "guard"), where(world, "hussars")) == (2, "ulm", "passau")
    assert board(world, "military") == [4, 1, 0, 0]
    assert board(world, "political") == [99, 96, 100, 100]
    assert not any(legion.pinned for legion in world.legions.values())


@pytest.mark.parametrize("winner", ["defender", "draw"])
def test_a_beaten_attacker_stays_and_a_draw_leaves_both(winner):
    world = after(engaged(), Report("ulm", winner))
    assert (where(world, "guard"), where(world, "hussars")) == ("metz", "ulm")


@pytest.mark.parametrize(
    ("named", "refuge"), [("trent", "trent"), ("metz", "passau"), ("bern", "passau")]
)
def test_the_loser_withdraws_where_the_report_says_if_it_may(named, refuge):
    assert where(after(engaged(), Report("ulm", "attacker", {}, named)), "hussars") == refuge


def test_any_legion_left_with_no_men_is_destroyed_even_the_winner():
    report = Report("ulm", "attacker", {"guard": 10_000, "line": 10_000})
    world = after(engaged("france:line@basel"), report)
    assert (men(world, "guard", "line"), world.at("ulm")) == ([0, 0], None)


def test_a_winner_stays_out_of_what_has_become_a_peaceful_states_stronghold():
    world = facing("ulm owner=russia value=1", wars=f"{WAR} france-russia")
    world = close_turn(world, guard="ulm", russia=OfferPeace("france"))
    world = close_turn(world, replies=accept("peace", "russia", by="france"))
    assert where(after(world, Report("ulm", "attacker")), "guard") == "metz"


def test_a_winner_must_still_clash_with_the_garrison():
    world = after(engaged("ulm owner=austria value=1 men=9000"), Report("ulm", "attacker"))
    assert (where(world, "guard"), world.garrisons["ulm"].men) == ("metz", 3_000)


@pytest.mark.parametrize("table_turns", [0, 2])
def test_it_stays_open_through_table_turns_closings_and_the_next_makes_it_a_clash(table_turns):
    world = wait(engaged(table_turns=table_turns), table_turns)
    assert world.engagements
    world = close_turn(world, hussars="passau")
    assert (men(world, "hussars"), where(world, "hussars")) == ([4_000], "passau")


def test_the_umpire_may_have_it_settled_as_a_clash_at_once():
    assert men(after(engaged(), Settle("ulm")), "hussars") == [4_000]


def test_a_booking_holds_it_open_but_not_past_the_final_turn():
    world = close_turn(engaged(table_turns=0, last_turn=3, overtime=0), held=("ulm",))
    assert world.engagements
    assert men(close_turn(world, held=("ulm",)), "hussars") == [4_000]


def test_every_battle_of_the_final_turn_is_a_clash():
    assert men(engaged(last_turn=1, overtime=0), "hussars") == [4_000]


def test_peace_calls_it_off_in_time_for_that_turns_marches():
    world = close_turn(facing(), guard="ulm", austria=OfferPeace("france"))
    world = close_turn(world, replies=accept("peace", "austria", by="france"), hussars="passau")
    assert (world.engagements, where(world, "hussars")) == ([], "passau")


@pytest.mark.parametrize(
    ("report", "cause"),
    [
        (Report("metz", "draw"), "no engagement"),
        (Report("ulm", "draw", {"russia_reserve": 0}), "not present"),
        (Report("ulm", "draw", {"guard": 10_001}), "cannot lose"),
    ],
)
def test_an_impossible_report_is_illegal(report, cause):
    with pytest.raises(IllegalStepError, match=cause):
        after(engaged(), report)
