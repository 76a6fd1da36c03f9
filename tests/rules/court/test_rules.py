"""The court's rules, as positions."""

from unittest.mock import Mock

from msgspec.structs import replace

from rules import view
from rules.court.attachments import Attach, MakeCard
from rules.court.bazaar import Bid
from rules.court.deck import AnswerDecree
from rules.court.duels import DuelFought, NameChampion
from rules.court.events import PlayEvent
from rules.court.items import Holder, praetors
from rules.court.powers import ChooseAvatar, RaisePower
from rules.court.promotions import LevelUp
from rules.court.quarrels import AnswerQuarrel, Demand, Insult
from rules.court.rituals import PerformRitual
from rules.court.treasury import TributeSpent
from rules.court.tribute import DemandTribute
from rules.court.vendettas import ClaimVendetta, DeclareBloodFeud
from rules.field import zone_battles
from rules.field.regrouping import Merge
from rules.field.zone_battles import armies
from rules.politics.peace import OfferPeace
from rules.rehearsal import rehearse, reply_refusal
from rules.replies import questions
from rules.world.catalogue.purse import Purse
from rules.world.pieces import Command, Item
from tests.rules.court.courts import court, funds, give, glory, played
from tests.rules.positions import WAR, close_turn, failures, position, wait, where

BORDER = "france:guard@ulm melee=9 level=3", "ulm owner=france", "passau owner=austria"
SHUT = {"relation": "closed", "declarations": False}


def insulted(*pieces):
    """France must now claim a vendetta against Austria."""
    world = close_turn(court(*BORDER, *pieces, **SHUT), austria=Insult("france"))
    return close_turn(world, replies={"france": [AnswerQuarrel("austria", give_way=False)]})


def claim(world, *terms, **orders):
    return close_turn(world, replies={"france": [ClaimVendetta("austria", *terms)]}, **orders)


def test_an_avatar_keeps_to_its_budget_and_silence_is_the_first_preset():
    world = position(court=True)
    greedy = ChooseAvatar({"wrath": 3, "deceit": 3, "prophecy": 1})
    assert reply_refusal(view(world, "france"), "france", greedy).cause == "over_budget"
    after = close_turn(world, replies={"france": [greedy]})
    assert after.household("france").perks == ("old_money", "silver_tongue")


def test_the_richest_tribute_is_kept_by_default_and_pays_for_that_turns_orders():
    world = close_turn(court(), france=DemandTribute())
    world.court.amend("france", treasury=Purse())
    [offer] = world.household("france").offers
    best = sum(sorted(card.total for card in offer.cards)[-2:])
    assert funds(close_turn(world), "france") == best
    world.court.amend("france", offers=(replace(offer, cards=(Purse(1, 1),) * 4),))
    assert close_turn(world, france=RaisePower("wrath")).household("france").powers == {"wrath": 1}
    _, events = rehearse(view(world, "france"), Command("france"), [RaisePower("wrath")])
    assert TributeSpent("france", Purse(2, 1), "price") in events


def test_the_highest_bid_wins_ties_go_in_regent_order_and_losers_are_repaid():
    low, high = Bid("jawbone_standard", 1, 2), Bid("jawbone_standard", 1, 2, 1)
    world = close_turn(court(), france=low, austria=[None, high], russia=high)
    assert [funds(world, state) for state in ("france", "austria", "russia")] == [120, 116, 120]
    assert world.household("austria").vault[0].entry == "jawbone_standard"


def test_a_bargain_leaves_when_it_is_not_paid():
    world = court(*BORDER)
    world.place(replace(world.legions["guard"], bargain="usurers_own"))
    world.court.amend("france", treasury=Purse(obols=3))
    assert (where(wait(world, 1), "guard"), where(wait(world, 2), "guard")) == ("ulm", None)


def test_a_legion_has_a_slot_for_two_levels_and_one_praetor():
    world = court(*BORDER, "france:ney@metz level=3", slots=3)
    assert failures(world, france=[MakeCard("empty_threat", "guard")] * 3) == ["no_room"]
    give(world, "france", "praetor", "mother_quill", Holder("guard"))
    give(world, "france", "praetor", "dame_ossuary", Holder("ney"))
    assert failures(world, france=Attach("dame_ossuary", "guard")) == ["has_praetor"]
    merged = close_turn(world, france=Merge("ney", "guard"))
    assert [item.entry for item in merged.household("france").vault] == ["dame_ossuary"]


def test_a_victory_spends_cards_and_brings_glory_a_level_and_relics():
    world = court(*BORDER, "passau value=1 men=1000 level=4", wars=WAR)
    give(world, "france", "card", "caltrops", Holder("guard"))
    give(world, "austria", "relic", "salt_wife", Holder(canton="passau"))
    world = close_turn(world, guard="passau")
    assert (world.legions["guard"].cards, glory(world, "france")) == ((), [24])
    assert world.garrisons["passau"].attachments == (Item("relic", "salt_wife", "france"),)
    guard = close_turn(world, replies={"france": [LevelUp("guard", "ranged")]}).legions["guard"]
    assert (guard.level, guard.ranged) == (4, 2)


def test_wings_cross_rough_ground():
    world = court(*BORDER, "metz terrain=rough")
    assert failures(world, guard="metz paris") == ["too_far"]
    world.place(replace(world.legions["guard"], abilities=("winged",)))
    assert where(close_turn(world, guard="metz paris"), "guard") == "paris"


def test_a_zone_army_counts_its_cards_and_praetor():
    world = close_turn(
        court(*BORDER, "austria:hussars@passau", wars=WAR, battles="zones"), guard="passau"
    )
    plain = armies(world, world.engagements[0])[0]
    give(world, "france", "card", "caltrops", Holder("guard"))
    give(world, "france", "praetor", "dame_ossuary", Holder("guard"))
    army = armies(view(world, "france"), world.engagements[0])[0]
    assert (army.points - plain.points, army.reserve.uses) == (3, 2)


def test_a_decree_is_paid_or_costs_glory():
    world = court()
    give(world, "france", "event", "muster_tax")
    world = close_turn(world, france=PlayEvent("muster_tax"))
    world = close_turn(world, replies={"russia": [AnswerDecree("muster_tax", pay=False)]})
    assert (funds(world, "france"), funds(world, "russia")) == (119, 120)
    assert glory(world, "france", "russia") == [20, 16]


def test_a_host_hunts_the_most_glorious_and_leaves():
    world = court("france:guard@paris", "austria:hussars@krakow")
    world.states["austria"] = replace(world.states["austria"], glory=99)
    give(world, "france", "event", "visitation")
    world = wait(close_turn(world, france=PlayEvent("visitation")), 6)
    assert (where(world, "guard"), where(world, "hussars")) == ("paris", None)
    assert all(legion.state for legion in world.legions.values())


def test_a_decoy_blocks_nothing_and_an_order_aimed_at_it_is_paid_for():
    world = court(*BORDER, "austria:hussars@linz", wars=WAR)
    world.court.amend("austria", powers={"deceit": 1})
    world.court.amend("france", powers={"destruction": 1})
    muster = PerformRitual("phantom_muster", subject="hussars", cantons=("passau",))
    world = close_turn(world, austria=muster)
    seen = view(world, "france")
    false, real = seen.at("passau"), seen.at("linz")
    assert replace(false, id=real.id, canton="linz") == real
    assert "hussars" not in seen.legions
    assert where(close_turn(world, guard="passau"), "guard") == "passau"
    coals = PerformRitual("rain_of_coals", target="austria", subject=false.id)
    after = close_turn(world, france=coals)
    assert (view(after, "france").at("passau"), funds(after, "france")) == (None, 118)
    assert view(wait(world, 1), "france").at("passau")
    assert not view(wait(world, 2), "france").at("passau")


def test_silence_swallows_an_insult_and_refuses_a_demand():
    world = court(**SHUT)
    assert glory(wait(close_turn(world, france=Insult("russia")), 1), "france", "russia") == [
        23,
        17,
    ]
    asked = close_turn(world, france=Demand("prussia", 6))
    refused = wait(asked, 1)
    assert [each.kind for each in questions(view(refused, "france"), "france")] == ["vendetta"]
    assert glory(wait(refused, 1), "france") == [17]
    paid = close_turn(asked, replies={"prussia": [AnswerQuarrel("france", give_way=True)]})
    assert (funds(paid, "france"), glory(paid, "france")) == (126, [20])


def test_a_vendetta_opens_the_border_until_its_goal_is_met():
    world = claim(insulted(), 2, 3, "cantons", 1, guard="passau")
    assert (world.owners["passau"], glory(world, "france")) == ("france", [20 + 1 + 4])
    assert (world.treaties.hostile("france", "austria"), world.treaties.wars) == (False, [])


def test_an_obliged_claim_has_its_default_and_failing_gives_the_wager_to_the_rival():
    world = wait(insulted(), 1)
    assert world.household("france").goals[0].kind == "legions"
    assert wait(world, 5).treaties.hostile("france", "austria")
    assert glory(wait(world, 6), "france", "austria") == [18, 20]


def test_a_small_goal_bears_only_a_small_wager():
    seen = view(insulted(), "france")

    def refused(wager, *goal):
        problem = reply_refusal(seen, "france", ClaimVendetta("austria", wager, 3, *goal))
        return problem and problem.cause

    assert refused(3, "cantons", 1) == refused(9, "legions", 1) == "wager_outweighs_goal"
    assert refused(2, "cantons", 1) is refused(10, "cantons", 5) is None


def test_two_vendettas_won_allow_a_feud_that_no_peace_ends():
    world = court(**SHUT)
    world.court.triumphs = (("france", "austria"),)
    assert failures(world, france=DeclareBloodFeud("austria")) == ["too_few_triumphs"]
    world.court.triumphs *= 2
    world = close_turn(world, france=DeclareBloodFeud("austria"))
    assert world.treaties.hostile("austria", "france")
    assert failures(world, austria=OfferPeace("france")) == ["blood_feud"]


def test_single_combat_is_fought_once_both_have_named_and_is_forfeit_with_no_praetor():
    world = claim(insulted(), 2, 7, "single_combat")
    give(world, "france", "praetor", "baron_scoria")
    assert wait(world, 1).treaties.vendettas
    assert wait(world, 2).court.triumphs == (("france", "austria"),)
    give(world, "austria", "praetor", "mother_quill")
    replies = {
        "france": [NameChampion("austria", "baron_scoria", ("sweep",))],
        "austria": [NameChampion("france", "mother_quill", ("leap",))],
    }
    world, told = played(world, replies=replies)
    assert (told("france", DuelFought)[0].duel.winner, told("russia", DuelFought)) == (1, [])
    assert (praetors(world, "france"), praetors(world, "austria")[0].level) == ([], 2)


def test_a_zone_bot_cannot_see_face_down_cards(monkeypatch):
    world = close_turn(
        court(*BORDER, "austria:hussars@passau", wars=WAR, battles="zones"), guard="passau"
    )
    plain = armies(world, world.engagements[0])[0]
    give(world, "france", "card", "caltrops", Holder("guard"))
    spy = Mock(wraps=zone_battles.bot_deployment)
    monkeypatch.setattr(zone_battles, "bot_deployment", spy)
    close_turn(world)
    (guard, _, *_), (_, guard_as_seen, *_) = (call.args for call in spy.call_args_list)
    assert guard_as_seen == plain != guard
