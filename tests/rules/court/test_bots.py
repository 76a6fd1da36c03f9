"""What the bots make of the court, in small positions and in random campaigns."""

import pytest
from msgspec.structs import replace

from rules import view
from rules.bots import CARETAKER, choose
from rules.court.attachments import Attach, MakeCard, Recall
from rules.court.bazaar import Bid
from rules.court.deck import AnswerDecree, Discard
from rules.court.duels import NameChampion, TrainPraetor
from rules.court.events import PlayEvent
from rules.court.items import Holder
from rules.court.orders import CourtOrder
from rules.court.powers import RaisePower
from rules.court.quarrels import AnswerQuarrel, Provocation
from rules.court.rituals import PerformRitual
from rules.court.tribute import DemandTribute, KeepTribute
from rules.court.vendettas import ClaimVendetta, DeclareBloodFeud, WaiveVendetta
from rules.dice import Dice
from rules.field.marching import March
from rules.field.twists import AnnounceTwist
from rules.rehearsal import refusal, reply_refusal
from rules.world.catalogue.purse import Purse
from rules.world.households import Due, Goal, Lot, Offer, Quarrel
from rules.world.pieces import Command
from rules.world.treaties import Vendetta
from tests.rules.court.campaigns import moments
from tests.rules.court.courts import court, give
from tests.rules.positions import close_turn, position, take_step

THINKERS = ["plain", "strong"]
everyone = pytest.mark.parametrize("bot", [*THINKERS, CARETAKER])
thinkers = pytest.mark.parametrize("bot", THINKERS)
ROAD = {"roads": "a-b-c-d-e-f-g", "states": "france austria", "declarations": False}
# The strongholds pay what a state holds in the infernal briefing, which sets the worth of Glory.
SEATS = "a owner=france value=9", "g owner=austria value=9 men=20000 melee=20"
FRONTIER = (*SEATS, *(f"{canton} owner=austria" for canton in "bcdef"))


def choices(bot, world, seed="seed"):
    return choose(bot, view(world, "france"), Command("france"), Dice(seed, world.turn))


def orders(bot, world, kind):
    return [order for order in choices(bot, world).orders if isinstance(order, kind)]


def quiet(*pieces, treasury=(0, 0, 0, 0), **household):
    """A closed frontier and an empty bazaar, so that little competes for France's slots."""
    world = court(*FRONTIER, *pieces, closed="france-austria", **ROAD)
    world.court.bazaar = ()
    world.court.amend("france", treasury=Purse(*treasury), **household)
    return world


def feuding(world, *, duel=False):
    vendetta = Vendetta("france", "austria", 10, world.turn - 1, world.turn + 1, duel)
    world.treaties = replace(world.treaties, vendettas=(vendetta,))
    goal = Goal("austria", "single_combat") if duel else Goal("austria", "cantons", 2)
    world.court.amend("france", goals=(goal,))
    return world


@everyone
def test_in_any_campaign_nothing_that_it_chooses_is_refused(bot):
    given = 0
    for world in [each.before for _, each in moments()[len(bot) % 3 :: 8]]:
        for command in [c for state in world.regent_order() for c in world.commands(state)]:
            seen = view(world, command.state)
            chosen, replies = choose(bot, seen, command, Dice("seed", world.turn))
            assert not any(refusal(seen, command, order) for order in chosen if order)
            assert not any(reply_refusal(seen, command.state, reply) for reply in replies)
            given += sum(isinstance(order, CourtOrder) for order in chosen)
            if bot == CARETAKER:
                assert not any(isinstance(x, Provocation | DeclareBloodFeud) for x in chosen)
    assert given > 50


@thinkers
def test_its_avatars_are_legal_and_differ(bot):
    world = position(court=True)
    avatars = [choices(bot, world, str(seed)).replies[0] for seed in range(20)]
    assert not any(reply_refusal(view(world, "france"), "france", each) for each in avatars)
    assert len(set(map(str, avatars))) > 10


@everyone
def test_with_nothing_to_spend_it_demands_tribute(bot):
    assert orders(bot, quiet(), DemandTribute)


@everyone
def test_it_keeps_the_tribute_that_buys_a_slot_and_spends_it_at_once(bot):
    offer = Offer(1, (Purse(obols=4), Purse(gall=3)), keep=1)
    world = quiet(treasury=(6, 0, 3, 0), powers={"prophecy": 3}, offers=(offer,))
    assert choices(bot, world).replies == [KeepTribute(1, (1,))]
    assert orders(bot, world, RaisePower) == [RaisePower("prophecy")]


@everyone
def test_it_bids_for_a_legion_within_its_means(bot):
    world = quiet(treasury=(3, 2, 0, 0))
    world.court.bazaar = Lot("anvil_brood", 9), Lot("millstone_giants", 9)
    assert orders(bot, world, Bid) == [Bid("anvil_brood", 3, 2)]


@everyone
def test_it_attaches_what_it_owns_and_recalls_it_from_a_doomed_legion(bot):
    world = quiet("france:guard@a melee=1", treasury=(0, 0, 0, 30))
    give(world, "france", "artifact", "bottled_comet")
    assert orders(bot, world, Attach) == [Attach("bottled_comet", "guard")]
    world = quiet("france:guard@a melee=1", "austria:horde@b melee=12", treasury=(0, 0, 0, 30))
    feuding(world)
    give(world, "france", "artifact", "bottled_comet", Holder("guard"))
    assert orders(bot, world, Recall) == [Recall("bottled_comet")]


def test_it_makes_the_card_that_wins_a_battle_and_then_attacks():
    pieces = "france:guard@a melee=4", "raiders@b melee=4 men=6000 level=4"
    world = court(*SEATS, *pieces, **ROAD)
    world.court.bazaar = ()
    world.court.amend("france", treasury=Purse(souls=1))
    world.turn = world.settings.last_turn
    expected = [MakeCard("whetted_blades", "guard"), March("guard", ("b",))]
    assert choices("plain", world).orders == expected


@everyone
def test_it_plays_a_good_event_and_gives_up_a_bad_one(bot):
    world = quiet(treasury=(2, 0, 0, 3))
    world.turn = world.settings.last_turn
    for card in "triumph", "great_revival":
        give(world, "france", "event", card)
    assert choices(bot, world).replies == [Discard(("great_revival",))]
    assert orders(bot, world, PlayEvent) == [PlayEvent("triumph")]


@everyone
def test_it_performs_a_ritual_that_pays(bot):
    world = quiet(treasury=(3, 0, 0, 3), powers={"diabolism": 3})
    world.turn = world.settings.last_turn
    assert PerformRitual("burnt_offering") in orders(bot, world, PerformRitual)


@pytest.mark.parametrize(("resources", "glory", "pay"), [(1, 6, True), (20, 1, False)])
def test_it_pays_a_tax_that_costs_less_than_refusing(resources, glory, pay):
    world = quiet(treasury=(9, 9, 9, 9), dues=(Due("muster_tax", resources, glory),))
    assert choices("plain", world).replies == [AnswerDecree("muster_tax", pay)]


@everyone
def test_only_the_caretaker_leaves_an_open_frontier_in_peace(bot):
    world, minding = quiet("france:guard@a melee=5"), bot == CARETAKER
    assert bool(orders(bot, world, Provocation)) != minding
    world.court.quarrels = (Quarrel("insult", "austria", "france", 2),)
    assert choices(bot, world).replies == [AnswerQuarrel("austria", give_way=minding)]
    world.court.quarrels = (Quarrel("demand", "france", "austria", 2, 4, defied=True),)
    [claim] = choices(bot, world).replies
    assert type(claim) is (WaiveVendetta if minding else ClaimVendetta)


@everyone
def test_it_pursues_its_goal_and_wins_the_wager(bot):
    world = feuding(quiet("france:guard@a melee=5"))
    world = close_turn(world, france=choices(bot, world).orders)
    assert world.court.triumphs == (("france", "austria"),)


@thinkers
def test_it_strikes_at_its_goal_in_the_turn_of_the_claim(bot):
    world = quiet("france:guard@a melee=5", "b value=1 men=1000")
    world.court.quarrels = (Quarrel("demand", "france", "austria", 2, 4, defied=True),)
    chosen, [claim] = choices(bot, world)
    world = close_turn(world, france=chosen, replies={"france": [claim]})
    assert world.court.triumphs == (("france", "austria"),)


@everyone
def test_it_trains_and_names_a_champion(bot):
    world = feuding(quiet(treasury=(0, 0, 0, 30)), duel=True)
    give(world, "france", "praetor", "mother_quill")
    assert choices(bot, world).replies == [NameChampion("austria", "mother_quill")]
    assert TrainPraetor("mother_quill", "defence") in choices(bot, world).orders


@thinkers
@pytest.mark.parametrize(("prizes", "way"), [((20, 1), "c"), ((1, 20), "e")])
def test_of_two_twists_it_goes_for_the_greater_prize(bot, prizes, way):
    world = position("france:guard@d melee=6", **ROAD)
    for canton, prize in zip("ce", prizes, strict=True):
        twist = AnnounceTwist(canton, "A twist", "Pilgrims", prize, 9, 2_000)
        world, _ = take_step(world, twist, canton)
    assert orders(bot, world, March)[0].path == (way,)
