from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from rules import view
from rules.bots import BOTS, CARETAKER, choose
from rules.bots.bearings import take_bearings
from rules.bots.character import TEMPERAMENTS, temperament_of
from rules.bots.stakes import Stakes
from rules.briefings.hexes import hex_briefing
from rules.dice import Dice
from rules.field.marching import March
from rules.field.regrouping import Merge
from rules.field.supply import Muster
from rules.politics.alliances import LeaveAlliance, ProposeAlliance
from rules.politics.peace import OfferPeace
from rules.politics.proposals import Accept, Refuse
from rules.politics.war import DeclareWar
from rules.rehearsal import refusal
from rules.selfplay import play_game, seat
from rules.world.opening import open_world
from rules.world.pieces import Command
from rules.world.play import tag_of
from tests.rules.positions import CROSSROADS, WAR, close_turn, march, position, wait, where
from tests.rules.random_worlds import FIELD_ORDERS, random_briefing, random_campaign

THINKERS = ["plain", "strong"]
VERDICTS = {"accept": Accept, "refuse": Refuse}
thinkers = pytest.mark.parametrize("bot", THINKERS)
everyone = pytest.mark.parametrize("bot", [*BOTS, CARETAKER])


def choices(bot, world, state="france", seed="seed"):
    return choose(bot, view(world, state), Command(state), Dice(seed, world.turn))


def orders(bot, world, kind=object):
    return [order for order in choices(bot, world).orders if order and isinstance(order, kind)]


def field(*pieces, **options):
    """A position with no declarations of war to compete for the slots."""
    return position(*pieces, declarations=False, **options)


def played(bot, world):
    return close_turn(world, france=orders(bot, world))


@everyone
def test_whatever_the_position_orders_are_ones_a_player_could_give(bot):
    given = 0
    for seed in range(12):
        for moment in random_campaign(seed)[1]:
            world = moment.after
            for command in world.all_commands().values():
                seen = view(world, command.state)
                chosen = choose(bot, seen, command, Dice("seed"))
                assert seen == view(world, command.state)
                assert len(chosen.orders) == world.slots(command)
                assert command.number == 1 or not chosen.replies
                for order in filter(None, chosen.orders):
                    given += 1
                    assert refusal(seen, command, order) is None
    assert given > 100


@everyone
def test_the_same_view_and_dice_give_the_same_choices(bot):
    world = open_world(hex_briefing(3, "map"))
    assert choices(bot, world, world.regent) == choices(bot, world, world.regent)


def test_an_unknown_bot_is_named():
    with pytest.raises(ValueError, match="no bot 'genius'"):
        choices("genius", position())


def test_the_random_bot_gives_every_kind_of_order():
    kinds = set()
    for seed in range(12):
        for moment in random_campaign(seed)[1]:
            for state in moment.after.states:
                given = choices("random", moment.after, state, str(seed)).orders
                kinds.update(tag_of(order) for order in given if order)
    assert kinds == set(FIELD_ORDERS)


@thinkers
def test_it_marches_on_a_distant_stronghold_and_takes_it(bot):
    world = field("france:guard@paris melee=3", "brunn value=5")
    for _ in range(3):
        world = played(bot, world)
    assert world.owners["brunn"] == "france"


@thinkers
@pytest.mark.parametrize(("melee", "attacks"), [(1, True), (9, False)])
def test_it_weighs_a_clash_before_attacking(bot, melee, attacks):
    world = field("france:guard@metz melee=5", f"austria:mack@ulm melee={melee}", wars=WAR)
    assert (march("guard", "ulm") in orders(bot, world)) == attacks


@thinkers
def test_it_attacks_with_supporters_what_it_would_not_alone(bot):
    pieces = (
        "france:guard@metz melee=4",
        "austria:mack@ulm melee=5 men=4000",
        "ulm owner=austria value=3",
    )
    alone = field(*pieces, roads=CROSSROADS, wars=WAR)
    helped = field(*pieces, "france:ney@basel melee=8 move=0", roads=CROSSROADS, wars=WAR)
    assert where(played(bot, alone), "mack") == "ulm"
    assert played(bot, helped).owners["ulm"] == "france"


@thinkers
def test_it_does_not_take_an_unseen_stronghold_for_empty(bot):
    home = "paris owner=france value=3 men=20000 melee=9"
    far = "linz value=3 men=20000 melee=9"
    world = field("france:guard@metz melee=2 move=3", home, far)
    assert all(order.path[-1] != "linz" for order in orders(bot, world, March))


@thinkers
def test_it_mans_a_threatened_stronghold(bot):
    pieces = "france:guard@metz melee=3", "austria:mack@linz melee=3", "ulm owner=france value=8"
    assert where(played(bot, field(*pieces, wars=WAR)), "guard") == "ulm"


@thinkers
def test_it_marches_back_into_supply(bot):
    lands = [f"{canton} owner=prussia" for canton in ("metz", "ulm", "passau", "linz")]
    world = field("france:guard@passau", "paris owner=france value=1", *lands, supply=True)
    assert where(played(bot, world), "guard") == "metz"


@thinkers
def test_it_musters_a_worn_legion(bot):
    world = field("france:guard@paris melee=3")
    world.place(replace(world.legions["guard"], men=4_000))
    assert orders(bot, world, Muster) == [Muster("guard")] * 2


def test_the_strong_bot_merges_legions_that_it_has_no_slots_to_move():
    world = field("france:guard@paris melee=3", "france:ney@metz melee=2")
    assert orders("strong", world, Merge) == [Merge("ney", "guard")]


@thinkers
def test_it_marches_to_the_guns_of_a_tabletop_battle(bot):
    pieces = (
        "france:guard@metz melee=6",
        "france:ney@paris melee=4 move=1 men=1000",
        "austria:mack@ulm melee=1",
    )
    roads = "paris-metz-ulm paris-basel-ulm"
    world = played(bot, field(*pieces, roads=roads, wars=WAR, battles="tabletop", slots=4))
    assert world.engagements[0].attacker.legions == ("guard", "ney")
    assert orders(bot, world, March) == []


def tempting(**options):
    return position("france:guard@metz melee=5", "ulm owner=austria value=9", **options)


@thinkers
@pytest.mark.parametrize("relation", ["peace", "closed"])
def test_it_declares_war_for_a_prize_and_takes_it_in_the_same_turn(bot, relation):
    assert played(bot, tempting(relation=relation)).owners["ulm"] == "france"


@thinkers
@pytest.mark.parametrize(("owner", "reply"), [("austria", "refuse"), ("france", "accept")])
def test_it_accepts_peace_unless_the_war_promises_more(bot, owner, reply):
    world = position("france:guard@metz melee=5", f"ulm owner={owner} value=9", wars=WAR)
    world = close_turn(world, austria=OfferPeace("france"))
    assert choices(bot, world).replies == [VERDICTS[reply]("peace", "austria")]


@thinkers
def test_it_sues_for_peace_when_its_strongholds_are_in_peril(bot):
    pieces = "austria:mack@passau melee=9", "ulm owner=france value=9", "metz owner=france value=9"
    world = position(*pieces, wars=WAR)
    offers = [orders(bot, wait(world, turns), OfferPeace) for turns in range(4)]
    assert offers.count([OfferPeace("austria")]) == 1


def courted(ours, theirs, **options):
    lands = f"paris owner=france value={ours}", f"krakow owner=austria value={theirs}"
    world = position(*lands, "linz owner=russia value=6", **options)
    return close_turn(world, austria=ProposeAlliance("france"))


@thinkers
@pytest.mark.parametrize(("ours", "theirs", "reply"), [(5, 5, "accept"), (10, 1, "refuse")])
def test_it_allies_when_the_points_say_so(bot, ours, theirs, reply):
    assert choices(bot, courted(ours, theirs)).replies == [VERDICTS[reply]("alliance", "austria")]


def outshone():
    lands = "paris owner=france value=10", "krakow owner=austria value=1"
    return position(*lands, alliances="france-austria", austria={"political": 130})


@thinkers
def test_it_leaves_an_ally_that_it_could_never_pass(bot):
    assert orders(bot, outshone(), LeaveAlliance)


def test_the_caretaker_keeps_treaties_as_it_found_them():
    assert not orders(CARETAKER, tempting(), DeclareWar)
    assert not orders(CARETAKER, outshone(), LeaveAlliance)
    assert choices(CARETAKER, courted(5, 5)).replies == [Refuse("alliance", "austria")]
    given = Counter()
    for seed in range(10):
        briefing = random_briefing(Random(seed))
        given += play_game(briefing, seat(briefing, [CARETAKER]), "seed").orders
    assert {"march"} <= set(given) <= {"march", "muster", "offer_peace"}


def test_with_one_board_safe_it_plays_for_the_closer_of_the_others():
    def weights(military, glory):
        austria = {"military": military, "glory": glory}
        towns = "ulm value=1", "linz value=1"
        world = position(*towns, deeds=5, last_turn=4, france={"political": 500}, austria=austria)
        return Stakes(view(world, "france"), "france", focus=1).weights

    assert weights(1, 200)["military"] > 5 * weights(200, 1)["military"]
    assert weights(200, 1)["glory"] > 5 * weights(1, 200)["glory"]


def test_it_gives_up_glory_when_too_few_deeds_are_left_to_catch_up():
    def weight(glory):
        world = position("ulm value=1", deeds=5, last_turn=1, austria={"glory": glory})
        return Stakes(view(world, "france"), "france", focus=1).weights["glory"]

    assert weight(4) > weight(5) == 0


def test_it_would_rather_cost_the_leader_points_than_a_straggler():
    world = position(austria={"political": 130}, russia={"political": 20})
    worth = Stakes(view(world, "france"), "france", focus=1).worth
    assert worth("political", {"austria": -10}) > 10 * worth("political", {"russia": -10}) > 0


def test_temperaments_differ_round_the_table_and_last_all_campaign():
    early, late = (view(wait(position(), turns), "france") for turns in (0, 3))
    dealt = [temperament_of(early, state) for state in early.states]
    assert set(dealt) == set(TEMPERAMENTS)
    assert dealt == [temperament_of(late, state) for state in late.states]


def test_bearings_count_rough_ground_and_stop_at_what_is_barred():
    board = position("ulm terrain=rough").board
    bearings = take_bearings(board, ["paris", "krakow"], barred={"vienna"})
    assert bearings["passau"] == {"paris": 4}
    assert bearings["brunn"] == {"krakow": 1}
