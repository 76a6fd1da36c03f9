import pytest

from rules import view
from rules.codec import encode
from rules.field.battles import BattleFought, ClashFought
from rules.field.ground import CantonTaken
from rules.politics.alliances import LeaveAlliance
from rules.politics.diplomacy import ProposalRefused
from rules.politics.peace import OfferPeace
from rules.turn import OrderBegun
from tests.rules.positions import CROSSROADS, WAR, accept, close_turn, news, position, wait


def in_sight(world, state):
    return {canton for canton in view(world, state).in_sight if not canton.endswith("_isle")}


@pytest.mark.parametrize(
    "post", ["france:guard@paris", "paris owner=france value=1", "russia:cossacks@paris"]
)
def test_a_side_sees_its_own_cantons_and_two_from_its_legions_and_strongholds(post):
    world = position(post, "krakow owner=russia", alliances="france-russia")
    assert in_sight(world, "france") == {"paris", "metz", "ulm", "krakow"}


def test_beyond_sight_only_the_holders_of_strongholds_are_known():
    pieces = "austria:hussars@linz", "linz owner=austria", "vienna owner=austria value=2 men=500"
    for state in ("france", None):
        known = view(position("france:guard@paris", *pieces), state)
        assert (known.owners.get("linz"), known.owners["vienna"]) == (None, "austria")
        assert (known.at("linz"), known.garrisons) == (None, {})


def test_a_rivals_men_and_values_are_seen_but_not_its_full_strength():
    world = position("france:guard@ulm melee=1", "bandits@passau ranged=2")
    seen = view(close_turn(world, guard="passau"), "france").legions["bandits"]
    assert (seen.men, seen.full, seen.ranged) == (7_000, 7_000, 2)


def test_with_fog_off_or_at_the_end_even_spectators_see_everything():
    ended = close_turn(position("france:guard@ulm", last_turn=1, overtime=0))
    for world in (position("france:guard@ulm", fog=False), ended):
        assert view(world, None).at("ulm").id == "guard"


def test_a_state_remembers_what_it_last_saw_and_on_which_turn():
    world = close_turn(position("france:guard@ulm", "austria:hussars@linz"))
    world = wait(close_turn(world, guard="metz paris", hussars="vienna"), 2)
    sighting = view(world, "france").sightings["linz"]
    assert (sighting.turn, sighting.owner, sighting.legion.id) == (2, "austria", "hussars")


def test_a_legion_seen_again_is_struck_from_where_it_was_remembered():
    world = close_turn(position("france:guard@ulm", "austria:hussars@linz"), guard="metz")
    known = view(close_turn(world, hussars="passau"), "france")
    assert (known.at("passau").id, known.sightings["linz"].legion) == ("hussars", None)


def test_sight_ends_with_an_alliance():
    world = position("russia:cossacks@krakow", alliances="france-russia")
    world = close_turn(world, france=LeaveAlliance())
    assert in_sight(world, "france") == set()
    assert view(world, "france").sightings["krakow"].turn == 1


def test_a_charted_campaign_starts_with_the_opening_borders_and_no_legions():
    pieces = "linz owner=austria", "austria:hussars@linz"
    known = view(position(*pieces, charted=True), "france")
    assert (known.supposed_owner("linz"), known.sightings["linz"].legion) == ("austria", None)
    assert view(position(*pieces), "france").supposed_owner("linz") is None


def test_everyone_hears_of_a_battle_but_only_those_present_of_its_legions():
    world = position("france:guard@ulm melee=9", "austria:hussars@passau", wars=WAR)
    (battle,) = news(world, None, BattleFought, guard="passau")
    assert (battle.canton, battle.attackers, battle.losses) == ("passau", ("france",), (0, 10_000))
    heard = encode(news(world, "russia", guard="passau"))
    assert b"guard" not in heard
    assert b"hussars" not in heard
    assert news(world, "austria", ClashFought, guard="passau")


@pytest.mark.parametrize("places", [("basel", "trent"), ("trent", "basel")])
def test_the_order_of_a_battles_states_does_not_tell_where_its_supporters_stand(places):
    supporters = f"russia:cossacks@{places[0]}", f"prussia:jaegers@{places[1]}"
    pieces = "france:guard@metz", "bandits@ulm", *supporters
    world = position(*pieces, roads=CROSSROADS, alliances="france-russia-prussia")
    (battle,) = news(world, None, BattleFought, guard="ulm")
    assert battle.attackers == ("france", "russia", "prussia")


def test_outsiders_know_an_engagements_place_and_states_only():
    world = position("france:guard@ulm", "austria:hussars@passau", wars=WAR, battles="tabletop")
    (seen,) = view(close_turn(world, guard="passau"), "russia").engagements
    assert (seen.canton, seen.states, seen.legions) == ("passau", ("france", "austria"), ())


def test_a_cantons_fall_is_news_to_its_owner_and_a_strongholds_to_all():
    world = position("france:guard@metz", "ulm owner=austria", "passau value=1", wars=WAR)
    for state, cantons in (("austria", ["ulm", "passau"]), ("russia", ["passau"])):
        assert [e.canton for e in news(world, state, CantonTaken, guard="ulm passau")] == cantons


def test_orders_are_secret_even_from_allies_and_with_fog_off():
    world = position("france:guard@ulm", alliances="france-russia", fog=False)
    assert news(world, "france", OrderBegun, guard="metz")
    assert not news(world, "russia", OrderBegun, guard="metz")


def test_a_refused_proposal_does_not_tell_who_refused():
    world = position(alliances="austria-russia", wars=f"{WAR} france-russia")
    world = close_turn(world, france=OfferPeace("austria"))
    one, other = (
        news(world, "france", replies=accept("peace", "france", by=state))
        for state in ("austria", "russia")
    )
    assert one == other
    assert isinstance(one[0], ProposalRefused)
