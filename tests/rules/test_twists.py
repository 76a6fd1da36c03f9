import msgspec
import pytest

from rules import view
from rules.codec import decode_world, encode
from rules.contests.standoff import Attack, Gain
from rules.field.engagements import Report
from rules.field.marching import MarchHalted
from rules.field.regrouping import Merge
from rules.field.standoffs import Choosing, PlayStandoff, ReportTwist, SendToTable
from rules.field.twists import AnnounceTwist
from rules.turn import Closing
from rules.world.play import IllegalStepError
from rules.world.twists import NEUTRALS, Contender
from tests.rules.positions import (
    CROSSROADS,
    after,
    board,
    close_turn,
    men,
    news,
    position,
    take_step,
    wait,
    where,
)

ARMIES = "france:guard@metz melee=4", "austria:hussars@passau", "russia:cossacks@basel"
ALL_IN = {"france": {1: Attack("austria", 2)}, "austria": {1: Gain()}}


def announced(*others, last_turn=2, canton="ulm", strength=3_000, **options):
    world = position(*ARMIES, *others, roads=CROSSROADS, **options)
    return after(world, AnnounceTwist(canton, "The convent", "Deserters", 50, last_turn, strength))


def contested(*others, **options):
    return close_turn(announced(*others, **options), guard="ulm", hussars="ulm")


def contest(world):
    return world.twist_at("ulm").contest


def test_a_twist_needs_an_empty_canton():
    with pytest.raises(IllegalStepError, match="metz is not one"):
        announced(canton="metz")


def test_a_march_on_it_halts_and_a_lone_side_fights_at_step_4():
    world = announced()
    assert [halt.cause for halt in news(world, "france", MarchHalted, guard="ulm")] == ["twist"]
    world = close_turn(world, guard="ulm")
    assert (where(world, "guard"), world.twists) == ("ulm", {})
    assert (board(world, "glory"), board(world, "military")) == ([50, 0, 0, 0], [3, 0, 0, 0])


def test_the_states_present_share_the_prize():
    world = close_turn(announced(alliances="france-austria-russia"), guard="ulm", hussars="ulm")
    assert board(world, "glory") == [16, 16, 16, 0]


def test_neutrals_who_survive_keep_the_twist_open_until_its_last_turn():
    world = close_turn(announced(), hussars="ulm")
    assert world.twist_at("ulm").arrivals == ()
    world = wait(world, 1)
    assert (world.twists, world.at("ulm"), board(world, "glory")) == ({}, None, [0] * 4)


def test_a_lone_side_fights_by_the_campaigns_method_even_past_the_last_turn():
    world = wait(close_turn(announced(battles="tabletop", last_turn=1), guard="ulm"), 1)
    assert board(after(world, Report("ulm", "attacker")), "glory") == [50, 0, 0, 0]
    assert after(world, Report("ulm", "draw")).twists == {}


def test_sides_sit_in_regent_order_of_their_first_arrivals_with_the_neutrals_last():
    world = announced(alliances="france-russia")
    world = close_turn(world, france=None, guard="ulm", hussars="ulm", cossacks="ulm")
    assert contest(world).standoff.choosers == ("austria", "russia", NEUTRALS)
    assert contest(world).states("russia") == ("russia", "france")


def test_a_round_waits_for_all_but_bots_and_for_a_choice_that_has_become_illegal():
    world = contested()
    with pytest.raises(IllegalStepError, match="austria has made no legal choice"):
        after(world, PlayStandoff("ulm", Choosing({"france": {1: Gain()}})))
    said = Choosing({"france": {1: Gain(), 2: Gain()}}, bots=("austria",))
    assert contest(after(world, PlayStandoff("ulm", said))).standoff.played == 1


def test_each_closing_plays_a_round_and_the_third_finishes_it():
    world = contested(last_turn=9)
    rounds = [contest(wait(world, turns)).standoff.played for turns in range(3)]
    assert rounds == [0, 1, 2]
    twist = wait(world, 3).twist_at("ulm")
    assert not twist or not twist.contest


def test_winners_share_the_prize_and_a_seat_that_goes_out_costs_men_but_no_points():
    world, endings = contested(last_turn=9), set()
    for seed in range(60):
        said = Choosing(bots=("france", "austria"))
        ended, dispatches = take_step(world, PlayStandoff("ulm", said), str(seed))
        table = [event.round.after for _, event in dispatches if hasattr(event, "round")][-1]
        winners = [seat for seat in table.winners if seat != NEUTRALS]
        for state, legion in (("france", "guard"), ("austria", "hussars")):
            assert men(ended, legion) == [10_000 if table.forces[state] else 9_000]
            assert ended.states[state].glory == (50 // len(winners) if state in winners else 0)
        assert bool(ended.twists) == bool(ended.at("ulm")) == (not winners)
        assert (board(ended, "political"), board(ended, "military")) == ([100] * 4, [0] * 4)
        endings.add(len(winners))
    assert endings == {0, 1, 2}


def test_a_closing_uses_the_choices_that_were_made():
    _, dispatches = take_step(contested(), Closing(standoffs={"ulm": Choosing(ALL_IN)}))
    choices = dispatches[0][1].round.choices
    assert (choices["france"], choices["austria"]) == (Attack("austria", 2), Gain())


def test_a_merged_contender_hands_on_its_place():
    world = position(*ARMIES, "france:foot@paris", roads=f"{CROSSROADS} paris-metz")
    world = after(world, AnnounceTwist("ulm", "The convent", "Deserters", 50, 9, 3_000))
    world = close_turn(world, guard="ulm", france=Merge("guard", "foot"), hussars="ulm")
    assert contest(world).seats["france"] == (Contender("france", "foot"),)


def test_all_see_the_standoff_but_not_a_rivals_legion_or_a_latecomer():
    world = close_turn(contested(last_turn=9), cossacks="ulm")
    assert world.twist_at("ulm").arrivals == (Contender("russia", "cossacks"),)
    seen = view(world, "france").twist_at("ulm")
    assert seen.contest.contenders == [Contender("france", "guard"), Contender("austria", None)]
    assert seen.arrivals == ()
    assert view(world, None).twist_at("ulm").contest.standoff == contest(world).standoff


def test_a_fight_on_the_table_scores_as_a_battle():
    world = after(contested(battles="tabletop"), SendToTable("ulm"))
    assert contest(wait(world, 2)).standoff.played == 0
    losses = {"guard": 1_500, "hussars": 4_000, world.twist_at("ulm").id: 2_000}
    world = after(world, ReportTwist("ulm", ("france",), losses))
    assert board(world, "military")[:2] == [6, 3]
    assert board(world, "political")[:2] == [99, 96]
    assert (board(world, "glory")[:2], men(world, "guard", "hussars")) == ([50, 0], [8_500, 6_000])
    assert world.at("ulm") is None


def test_only_a_tabletop_campaign_sends_contenders_to_the_table():
    with pytest.raises(IllegalStepError, match="not fought on the table"):
        after(contested(), SendToTable("ulm"))


def test_the_final_closing_plays_out_even_the_standoff_that_it_opens():
    world = position(*ARMIES, roads=CROSSROADS, last_turn=1, overtime=0)
    world = after(world, AnnounceTwist("ulm", "The convent", "Deserters", 50, 9, 3_000))
    played = [e.round for e in news(world, None, guard="ulm", hussars="ulm") if hasattr(e, "round")]
    assert played[-1].after.over
    assert close_turn(world, guard="ulm", hussars="ulm").twists == {}


def test_a_snapshot_from_before_twists_and_zone_tuning_still_loads():
    world = position(*ARMIES, roads=CROSSROADS)
    old = msgspec.json.decode(encode(world))
    del old["twists"], old["settings"]["zones"]
    assert decode_world(msgspec.json.encode(old), world.board) == world
