import pytest

from rules.politics.alliances import LeaveAlliance, ProposeAlliance
from rules.politics.peace import OfferPeace
from rules.politics.war import DeclareWar
from tests.rules.positions import WAR, accept, board, close_turn, failures, position, wait

COALITION = "austria-russia"


def test_war_is_declared_on_the_targets_allies_but_does_not_bring_in_ones_own():
    world = position(alliances=f"{COALITION} france-prussia")
    after = close_turn(world, france=DeclareWar("austria"))
    assert after.treaties.wars == [("austria", "france"), ("france", "russia")]
    assert board(after, "political") == [120, 90, 90, 100]


def test_only_new_wars_score_and_the_penalty_may_go_below_zero():
    world = position(alliances=COALITION, wars=WAR, russia={"political": 5})
    after = close_turn(world, france=DeclareWar("austria"))
    assert board(after, "political") == [110, 100, -5, 100]


@pytest.mark.parametrize(
    ("options", "order", "cause"),
    [
        ({"alliances": WAR}, DeclareWar("austria"), "is_ally"),
        ({"wars": WAR}, DeclareWar("austria"), "already_at_war"),
        ({"declarations": False}, DeclareWar("austria"), "no_declarations"),
        ({}, DeclareWar("france"), "own_state"),
        ({}, OfferPeace("austria"), "already_at_peace"),
        ({"wars": WAR, "france": {"political": 9}}, OfferPeace("austria"), "cannot_pay"),
        ({"alliances": WAR}, ProposeAlliance("austria"), "is_ally"),
        ({"alliances": f"{COALITION} france-prussia"}, ProposeAlliance("russia"), "both_allied"),
        ({"alliances": COALITION, "wars": WAR}, ProposeAlliance("russia"), "newcomer_at_war"),
        ({"alliances": COALITION, "never_allied": WAR}, ProposeAlliance("russia"), "never_allied"),
        ({}, LeaveAlliance(), "no_alliance"),
        ({"alliances": WAR, "france": {"political": 19}}, LeaveAlliance(), "cannot_pay"),
    ],
)
def test_an_order_that_fails_costs_nothing(options, order, cause):
    world = position(**options)
    assert failures(world, france=order) == [cause]
    after = close_turn(world, france=order)
    assert (after.states, after.treaties, after.proposals) == (world.states, world.treaties, [])


def test_a_peace_binds_both_for_treaty_turns_counting_the_turn_it_is_signed():
    offered = close_turn(position(wars=WAR), france=OfferPeace("austria"))
    replies = accept("peace", "france", by="austria")
    assert failures(offered, replies=replies, austria=DeclareWar("france")) == ["truce"]
    signed = close_turn(offered, replies=replies)
    attempts = [failures(wait(signed, n), france=DeclareWar("austria")) for n in range(3)]
    assert attempts == [["truce"], ["truce"], []]


def peace_offered():
    world = position(alliances=f"{COALITION} france-prussia", wars=WAR, closed="prussia-russia")
    return close_turn(world, france=OfferPeace("austria"))


def test_peace_covers_every_pair_of_the_two_sides_and_pays_the_other_side():
    replies = accept("peace", "france", by="austria russia prussia")
    after = close_turn(peace_offered(), replies=replies)
    assert (after.treaties.wars, after.treaties.relation("prussia", "russia")) == ([], "peace")
    assert board(after, "political") == [80, 110, 110, 100]


@pytest.mark.parametrize("willing", ["austria russia", "austria prussia", ""])
def test_one_silence_refuses_a_peace_which_is_paid_for_all_the_same(willing):
    after = close_turn(peace_offered(), replies=accept("peace", "france", by=willing))
    assert (after.treaties.wars, after.proposals) == ([("austria", "france")], [])
    assert board(after, "political") == [80, 100, 100, 100]


def test_an_ally_in_no_such_pair_is_neither_paid_for_nor_asked():
    world = close_turn(position(alliances=COALITION, wars=WAR), france=OfferPeace("russia"))
    after = close_turn(world, replies=accept("peace", "france", by="austria"))
    assert (after.treaties.wars, board(after, "political")) == ([], [90, 110, 100, 100])


@pytest.mark.parametrize("change", [LeaveAlliance(), DeclareWar("france")])
def test_an_offer_lapses_when_the_sides_or_the_pairs_change(change):
    world = position(alliances=COALITION, wars=WAR)
    world = close_turn(world, france=OfferPeace("austria"), russia=change)
    after = close_turn(world, replies=accept("peace", "france", by="austria russia"))
    assert after.treaties.hostile("france", "austria")


def test_one_acceptance_covers_all_of_a_senders_proposals_of_that_kind():
    world = position(alliances="france-prussia", wars="prussia-austria prussia-russia")
    world = close_turn(world, france=[OfferPeace("austria"), OfferPeace("russia")])
    after = close_turn(world, replies=accept("peace", "france", by="austria russia prussia"))
    assert after.treaties.wars == []


def test_two_lone_states_ally_for_ten_each_and_their_border_opens():
    world = close_turn(position(closed=WAR), france=ProposeAlliance("austria"))
    assert board(world, "political") == [100] * 4
    after = close_turn(world, replies=accept("alliance", "france", by="austria"))
    assert (after.side("france"), after.treaties.relation("france", "austria")) == (
        ("france", "austria"),
        "peace",
    )
    assert board(after, "political") == [90, 90, 100, 100]


@pytest.mark.parametrize(("sender", "target"), [("france", "austria"), ("austria", "france")])
def test_joining_needs_every_member_and_costs_all_ten_times_the_size_before(sender, target):
    world = close_turn(position(alliances=COALITION), **{sender: ProposeAlliance(target)})
    refused = close_turn(world, replies=accept("alliance", sender, by=target))
    assert refused.side("france") == ("france",)
    after = close_turn(world, replies=accept("alliance", sender, by=f"{target} russia"))
    assert after.side("france") == ("france", "austria", "russia")
    assert board(after, "political") == [80, 80, 80, 100]


@pytest.mark.parametrize(("purse", "order"), [(9, None), (100, DeclareWar("france"))])
def test_an_alliance_fails_at_no_cost_if_one_cannot_pay_or_war_has_come_since(purse, order):
    world = position(austria={"political": purse})
    world = close_turn(world, france=ProposeAlliance("austria"), austria=order)
    after = close_turn(world, replies=accept("alliance", "france", by="austria"))
    assert (after.treaties.alliances, after.states) == ((), world.states)


def test_proposals_are_decided_in_the_order_they_were_made():
    world = close_turn(position(), france=[ProposeAlliance("russia"), ProposeAlliance("austria")])
    after = close_turn(world, replies=accept("alliance", "france", by="austria russia"))
    assert after.treaties.alliances == (("france", "russia"),)


def test_leaving_costs_every_member_ten_times_the_size_before():
    world = position(alliances="france-austria-russia", russia={"political": 0})
    after = close_turn(world, france=LeaveAlliance())
    assert after.treaties.alliances == (("austria", "russia"),)
    assert board(after, "political") == [70, 70, -30, 100]
    assert close_turn(after, austria=LeaveAlliance()).treaties.alliances == ()


def test_a_stronghold_pays_its_holder_and_each_ally_in_full():
    world = position("linz owner=austria value=3", "ulm value=5", alliances=COALITION)
    assert board(close_turn(world), "political") == [100, 103, 103, 100]
