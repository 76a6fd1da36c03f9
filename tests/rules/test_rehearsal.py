"""The first check of an order, against what its state can see."""

import pytest

from rules import view
from rules.politics.alliances import LeaveAlliance, ProposeAlliance
from rules.politics.peace import OfferPeace
from rules.politics.war import DeclareWar
from rules.rehearsal import refusal, rehearse
from rules.turn import OrderEnded
from rules.world.pieces import Command
from tests.rules.positions import WAR, accept, close_turn, march, men, position, where

FRANCE = Command("france")


def refused(world, order):
    problem = refusal(view(world, "france"), FRANCE, order)
    return problem and problem.cause


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (march("guard", "atlantis"), "unknown_name"),
        (march("guard", "linz"), "broken_path"),
        (march("guard", "passau linz vienna"), "too_far"),
        (DeclareWar("france"), "own_state"),
        (ProposeAlliance("prussia"), "never_allied"),
    ],
)
def test_an_order_that_nothing_could_make_possible_is_refused(order, cause):
    assert refused(position("france:guard@ulm", never_allied="france-prussia"), order) == cause


@pytest.mark.parametrize(
    "order",
    [march("guard", "passau"), OfferPeace("austria"), OfferPeace("russia"), LeaveAlliance()],
)
def test_an_order_that_the_turn_might_yet_make_possible_is_saved(order):
    world = position(
        "france:guard@ulm", "passau owner=austria", closed=WAR, france={"political": 0}
    )
    assert refused(world, order) is None


def test_seen_unseen_and_unheard_of_legions_get_one_answer():
    world = position("france:guard@paris", "austria:hussars@ulm", "austria:line@krakow")
    answers = {refused(world, march(legion, "metz")) for legion in ("hussars", "line", "ghosts")}
    assert answers == {"not_your_legion"}


def test_a_pinned_legion_may_be_ordered_on_from_the_canton_it_hopes_to_win():
    world = position("france:guard@ulm", "bandits@passau", battles="tabletop")
    assert refused(close_turn(world, guard="passau"), march("guard", "linz")) is None


@pytest.mark.parametrize("target", ["austria", "russia"])
def test_war_on_a_state_under_truce_is_refused_whichever_ally_it_is(target):
    world = position(alliances="austria-russia", wars=f"{WAR} france-russia")
    world = close_turn(world, france=OfferPeace("austria"))
    world = close_turn(world, replies=accept("peace", "france", by="austria russia"))
    assert refused(world, DeclareWar(target)) == "truce"


def test_declare_war_then_march_rehearses_without_luck_and_leaves_the_view_alone():
    world = position("france:guard@ulm melee=1", "austria:hussars@passau", luck=True)
    known = view(world, "france")
    rehearsal = rehearse(known, FRANCE, [DeclareWar("austria"), march("guard", "passau")])
    assert men(rehearsal.world, "hussars") == [7_000]
    assert (men(known, "hussars"), known.states["france"].political) == ([10_000], 100)


def test_a_rehearsal_warns_of_what_would_fail():
    rehearsal = rehearse(view(position(), "france"), FRANCE, [None, LeaveAlliance()])
    (ended,) = [event for event in rehearsal.events if isinstance(event, OrderEnded)]
    assert ended.failure.cause == "no_alliance"


def test_a_rehearsal_walks_through_what_the_state_cannot_see():
    world = position("france:guard@paris move=4", "bandits@passau")
    rehearsal = rehearse(view(world, "france"), FRANCE, [march("guard", "metz ulm passau linz")])
    assert where(rehearsal.world, "guard") == "linz"
