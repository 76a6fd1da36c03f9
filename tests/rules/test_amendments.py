import pytest

from rules import view
from rules.amendments import (
    AmendEnding,
    AmendLegion,
    AmendOwner,
    AmendScore,
    AmendTreaty,
    RaiseLegion,
    TransferLegion,
    Undo,
)
from rules.codec import decode_dispatches, decode_step, encode
from rules.world.play import IllegalStepError, witnessed
from tests.rules.positions import WAR, after, board, close_turn, position, take_step, where

ARMIES = "france:guard@ulm melee=3", "austria:hussars@passau"


def readers(world, step):
    _, dispatches = take_step(world, step)
    return [state for state in (*world.states, None) if witnessed(dispatches, state)]


def engaged():
    return close_turn(position(*ARMIES, wars=WAR, battles="tabletop"), guard="passau")


def test_a_legion_changes_only_in_what_is_said():
    guard = after(position(*ARMIES), AmendLegion("guard", "metz", 12_000, ranged=2)).at("metz")
    assert (guard.men, guard.full, guard.values, guard.move) == (12_000, 12_000, (2, 3, 0), 2)


def test_a_weakened_legion_can_recover_and_one_with_no_men_is_removed():
    world = after(position(*ARMIES), AmendLegion("guard", men=4_000), AmendLegion("hussars", men=0))
    assert world.legions["guard"].full == 10_000
    assert where(world, "hussars") is None and world.at("passau") is None


def test_reinforcements_can_march_at_once_and_only_their_side_hears():
    raising = RaiseLegion("metz", "Reserve", 6_000, "france", melee=4)
    assert readers(position(*ARMIES), raising) == ["france"]
    world = after(position(*ARMIES), raising)
    reserve = world.at("metz")
    assert (reserve.name, reserve.state, reserve.full, reserve.melee) == (
        "Reserve",
        "france",
        6_000,
        4,
    )
    assert where(close_turn(world, **{reserve.id: "paris"}), reserve.id) == "paris"


def test_two_legions_raised_in_one_canton_are_not_one_legion():
    world = after(position(*ARMIES), raising := RaiseLegion("metz", "Reserve", 6_000, "france"))
    world = after(world, AmendLegion(world.at("metz").id, "paris"), raising)
    assert world.at("metz").id != world.at("paris").id


def test_an_ending_brought_forward_settles_what_is_open():
    world = engaged()
    world = close_turn(after(world, AmendEnding(world.turn, 0)))
    assert world.outcome and not world.engagements


def test_a_pinned_legion_may_be_counted_afresh():
    assert after(engaged(), AmendLegion("guard", men=500)).legions["guard"].pinned


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (AmendLegion("guard", "metz"), "pinned"),
        (AmendLegion("hussars", men=0), "pinned"),
        (AmendLegion("russia_reserve", "ulm"), "stands at ulm"),
        (AmendLegion("guard", "ulm", 10_000), "change nothing"),
        (AmendLegion("ghost", men=1), "no longer"),
        (RaiseLegion("ulm", "Reserve", 1), "stands at ulm"),
        (RaiseLegion("metz", "Reserve", 1, "france", command=2), "no command"),
        (TransferLegion("guard", 1), "change nothing"),
        (TransferLegion("guard", 2), "no command"),
        (AmendEnding(1, 0), "already past"),
        (AmendOwner("krakow"), "change nothing"),
        (AmendTreaty("france", "france", "war"), "two different"),
        (AmendTreaty("france", "austria", "war"), "already"),
        (AmendTreaty("france", "austria", "allied"), "at war"),
    ],
)
def test_an_amendment_cannot_break_the_world(step, cause):
    with pytest.raises(IllegalStepError, match=cause):
        take_step(engaged(), step)


def test_no_legion_is_put_on_impassable_ground_and_no_forbidden_alliance_made():
    world = position(*ARMIES, "metz terrain=impassable", never_allied="france-russia")
    with pytest.raises(IllegalStepError, match="impassable"):
        take_step(world, AmendLegion("guard", "metz"))
    with pytest.raises(IllegalStepError, match="forbids"):
        after(
            world,
            AmendTreaty("russia", "prussia", "allied"),
            AmendTreaty("france", "prussia", "allied"),
        )


def test_only_the_sides_concerned_hear_of_legions_and_plain_cantons():
    world = position(*ARMIES, "krakow owner=austria", "vienna value=2", alliances="france-prussia")
    assert readers(world, AmendLegion("guard", "paris")) == ["france", "prussia"]
    assert readers(world, AmendOwner("krakow", "russia")) == ["austria", "russia"]
    assert None in readers(world, AmendOwner("vienna", "russia"))


def test_a_former_owner_knows_who_has_its_canton():
    world = after(position(*ARMIES, "krakow owner=france"), AmendOwner("krakow", "russia"))
    assert view(world, "france").supposed_owner("krakow") == "russia"


def test_an_owner_by_ruling_gains_no_glory_and_keeps_the_garrison():
    world = position("vienna value=2 men=3000 owner=austria", deeds=5)
    world = after(world, AmendOwner("vienna", "france"))
    assert (world.garrisons["vienna"].men, board(world, "glory")) == (3_000, [0, 0, 0, 0])


def test_a_score_may_be_pushed_below_nought():
    world = after(position(), AmendScore("austria", "political", -130, "A miscount"))
    assert board(world, "political") == [100, -30, 100, 100]


def test_peace_by_ruling_is_free_and_calls_off_a_battle():
    world = after(engaged(), AmendTreaty("france", "austria", "peace"))
    assert not world.engagements and not world.legions["guard"].pinned
    assert board(world, "political") == [100] * 4


def test_the_first_named_ally_leaves_the_alliance():
    world = position(alliances="france-russia-prussia")
    world = after(world, AmendTreaty("russia", "france", "war"))
    assert world.treaties.alliances == (("france", "prussia"),)
    assert world.treaties.wars == [("france", "russia")]


def test_an_undo_changes_nothing_and_is_public():
    assert after(engaged(), Undo()) == engaged()
    assert None in readers(engaged(), Undo())


@pytest.mark.parametrize(
    "step",
    [
        AmendLegion("guard", men=0),
        AmendOwner("ulm", "russia"),
        AmendScore("france", "glory", 2, "Why"),
        AmendTreaty("france", "russia", "allied"),
        RaiseLegion("metz", "Brigands", 900),
        AmendEnding(9, 1),
        Undo("ulm"),
    ],
)
def test_amendments_and_their_events_are_stored_whole(step):
    _, dispatches = take_step(position(*ARMIES), step)
    assert decode_step(encode(step)) == step
    assert decode_dispatches(encode(dispatches)) == dispatches
