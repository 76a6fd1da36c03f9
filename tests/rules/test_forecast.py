from collections import Counter
from fractions import Fraction
from itertools import islice

import pytest
from msgspec.structs import replace

from rules.contests.clash import Fighter, fight
from rules.contests.effects import Effect
from rules.court.items import Holder
from rules.field.battles import BattleFought
from rules.field.engagements import Deploy
from rules.field.marching import March
from rules.fog import view
from rules.forecast import Forecaster
from rules.forecast.luck import LoadedDice, _onward, chance_of, falls
from rules.politics.war import DeclareWar
from rules.turn import Closing
from rules.world.pieces import BOARDS, Command, Sighting, Troops
from rules.world.treaties import Vendetta
from tests.rules.court.campaigns import campaign
from tests.rules.court.courts import court, give
from tests.rules.positions import (
    CROSSROADS,
    WAR,
    close_turn,
    closing,
    march,
    position,
    remind,
    take_step,
)

FRANCE = Command("france")
GUARD = "france:guard@metz ranged=2 melee=4"
HUSSARS = "austria:hussars@ulm men=6000 ranged=3 melee=2 level=2"
EQUALS = "france:guard@metz melee=3", "austria:hussars@ulm men=6000 melee=3"
ATTACK = march("guard", "ulm")
WINNERS = ("attacker", "draw", "defender")


def forecaster(world, *orders):
    return Forecaster(view(world, "france"), FRANCE, [*orders, None, None][:2])


def cautions(world, order, slot=1, saved=()):
    found = forecaster(world, *saved).of(order, slot).cautions
    return {each.cause: [x.id for x in each.legions] or list(each.cantons) for each in found}


def test_odds_that_can_be_worked_by_hand():
    # Equal but for luck: 15 throws in 36 give either side 1 to 3 more, for 2 to 4 rounds.
    # Five of those nine products reach the 6,000 men that Austria has, and one France's 10,000.
    odds = forecaster(position(*EQUALS, wars=WAR, luck=True)).of(ATTACK, 1).odds
    edge = Fraction(15, 36)
    assert (odds.win, odds.beaten, odds.exact) == (edge * 5 / 9, edge / 9, True)
    assert odds.win + odds.held + odds.beaten == 1
    assert (odds.lost[1:], odds.killed[1:]) == ((0, 10_000), (0, 6_000))


def test_grouping_the_throws_for_advantage_changes_no_chance():
    fighters = Fighter(9_000, 1, (2, 4, 0)), Fighter(7_000, 2, (3, 2, 1), (0, 1, 0))
    every = Counter()
    for chance, clash, _ in _onward(
        lambda dice: fight(*fighters, dice, "x", luck=True, rout=60), {}, Fraction(1)
    ):
        every[clash.winner, clash.losses] += chance
    assert {(f.winner, f.losses): f.chance for f in falls(fighters, "x", 60)} == every


def test_a_clash_whose_dice_have_no_end_is_sampled():
    fighters = tuple(
        Fighter(4_000, 1, values, effects=(Effect("first", arm=arm),))
        for values, arm in (((0, 5, 0), "melee"), ((0, 0, 5), "infernal"))
    )
    results = falls(fighters, "x", None)
    assert not any(fall.exact for fall in results)
    assert chance_of(results, "attacker") == pytest.approx(0.5, abs=0.07)
    for fall in results:
        again = fight(*fighters, LoadedDice(fall.rolls), "x", luck=True, rout=None)
        assert (again.winner, again.losses) == (fall.winner, fall.losses)


@pytest.mark.parametrize(
    ("pieces", "settings"),
    [
        ((), {}),
        (("france:ney@basel melee=2", "austria:jaegers@mainz ranged=2"), {"rout": 50}),
        (("ulm owner=austria value=3 men=3000 ranged=3 melee=2",), {"deeds": 4}),
    ],
    ids=["alone", "supported", "with a garrison behind"],
)
def test_a_forecast_agrees_with_many_real_closings(pieces, settings):
    world = position(GUARD, HUSSARS, *pieces, roads=CROSSROADS, wars=WAR, luck=True, **settings)
    forecast, trials = forecaster(world).of(ATTACK, 1), 1_500
    odds, winners, seen = forecast.odds, Counter(), []
    for seed in range(trials):
        after, dispatches = take_step(world, closing(world, france=ATTACK), str(seed))
        battles = [event for _, event in dispatches if isinstance(event, BattleFought)]
        winners[battles[-1].winner] += 1
        gains = [
            after.states["france"].points(b) - world.states["france"].points(b) for b in BOARDS
        ]
        seen.append([sum(b.losses[side] for b in battles) for side in (0, 1)] + gains)
    assert len(winners) > 1
    for winner, chance in zip(WINNERS, (odds.win, odds.held, odds.beaten), strict=True):
        assert winners[winner] / trials == pytest.approx(chance, abs=0.035)
    spreads = [odds.lost, odds.killed, *forecast.points.values()]
    for spread, figures in zip(spreads, zip(*seen, strict=True), strict=True):
        assert (spread.least, spread.most) == (min(figures), max(figures))
    assert [spread.likely for spread in spreads] in seen


def test_zone_odds_are_near_those_of_real_battles_between_bots():
    world = position(GUARD + " infernal=9", HUSSARS, wars=WAR, battles="zones")
    forecast = forecaster(world).of(ATTACK, 1)
    engaged = close_turn(world, france=ATTACK)
    results = (take_step(engaged, Deploy("ulm"), str(seed))[1][0][1] for seed in range(200))
    won = sum(battle.winner == "attacker" for battle in results) / 200
    assert (forecast.odds.method, forecast.odds.exact, forecast.scores) == ("zones", False, False)
    assert forecast.odds.win == pytest.approx(won, abs=0.15)


def test_a_tabletop_battle_has_the_odds_of_the_clash_that_would_settle_it():
    table, clash = (
        forecaster(position(GUARD, HUSSARS, wars=WAR, luck=True, battles=method)).of(ATTACK, 1)
        for method in ("tabletop", "clash")
    )
    assert table.odds == clash.odds._replace(method="tabletop")
    assert clash.scores
    assert not table.scores


def test_a_conquest_counts_its_glory_and_its_income():
    holdings = "paris owner=france value=2", "ulm owner=austria value=3"
    world = position(GUARD, *holdings, wars=WAR, deeds=4)
    forecast = forecaster(world).of(ATTACK, 1)
    assert [points.likely for points in forecast.points.values()] == [0, 3, 4]
    assert (forecast.income, forecaster(world, ATTACK).income) == (3, 5)
    assert forecaster(world, ATTACK).view_after().states == close_turn(world, france=ATTACK).states


def test_an_order_follows_those_before_it():
    world = position(GUARD, HUSSARS)
    assert not forecaster(world).of(ATTACK, 2).odds
    assert forecaster(world, DeclareWar("austria")).of(ATTACK, 2).odds


def test_supply_is_judged_after_the_whole_sheet():
    ground = "paris owner=france value=1", "metz owner=russia", "ulm owner=russia"
    world = position("france:guard@metz", *ground, supply=True)
    assert cautions(world, ATTACK) == {"unsupplied": ["guard"]}
    assert cautions(world, march("guard", "paris")) == {}
    world = position("france:guard@ulm", "france:ney@paris", ground[0], supply=True)
    onward = march("guard", "passau")
    assert "unsupplied" in cautions(world, onward)
    assert cautions(world, onward, saved=(None, march("ney", "metz ulm"))) == {}


def test_a_legion_that_is_cut_off_only_if_it_wins_is_warned_of():
    ground = "paris owner=france value=1", "metz owner=russia"
    world = position(*EQUALS, *ground, wars=WAR, supply=True, luck=True)
    assert cautions(world, ATTACK) == {"maybe_unsupplied": ["guard"]}


def test_two_legions_sent_to_one_canton():
    world = position(GUARD, "france:ney@passau")
    assert cautions(world, ATTACK, 2, [march("ney", "ulm")]) == {"same_canton": ["ulm"]}
    assert cautions(world, ATTACK, 1, [march("ney", "ulm")]) == {}


def test_a_rival_is_a_threat_only_if_it_moves_first():
    pieces = GUARD, "austria:hussars@passau"
    both = {"struck_first": ["hussars"], "reached_first": ["hussars"]}
    assert cautions(position(*pieces, wars=WAR), ATTACK) == {}
    assert cautions(position(*pieces, wars=WAR), ATTACK, slot=2) == both
    assert cautions(position(*pieces, wars=WAR, regent="austria"), ATTACK) == both
    assert cautions(position(*pieces, regent="austria"), ATTACK) == {"reached_first": ["hussars"]}
    assert cautions(position(*pieces, alliances=WAR, regent="austria"), ATTACK) == {}
    assert "gone_first" in cautions(position(GUARD, HUSSARS, wars=WAR), ATTACK, slot=2)


def test_the_fog_and_what_is_remembered_in_it():
    world = position(GUARD + " move=3", "linz owner=austria value=2 men=1000", wars=WAR)
    far = march("guard", "ulm passau linz")
    assert cautions(world, far) == {"fog": ["linz"], "unknown_garrison": ["linz"]}
    ghost = replace(world.legions["austria_reserve"], id="ghost", canton="linz")
    remind(world, "france", linz=Sighting(0, "austria", ghost, Troops(men=7_000, full=7_000)))
    assert set(cautions(world, far)) == {"fog", "old_legion", "old_garrison", "unseen_support"}
    assert forecaster(world).of(far, 1).odds.killed.most == 7_000


def test_face_down_cards_and_a_rivals_vendetta_are_left_out():
    world = court(GUARD, HUSSARS, wars=WAR)
    plain = forecaster(world).of(ATTACK, 1)
    give(world, "austria", "card", next(iter(world.codex.catalogue.cards)), Holder("hussars"))
    assert forecaster(world).of(ATTACK, 1).odds == plain.odds
    assert "cards" in cautions(world, ATTACK)
    ending = Vendetta("russia", "france", 5, 1, world.turn, single_combat=True)
    world.treaties = replace(world.treaties, vendettas=(ending,))
    assert forecaster(world).view_after().states["france"].glory == 20


def test_war_on_a_vendettas_claimant_is_forecast_without_knowing_its_goal():
    world = court(GUARD)
    world.treaties = replace(world.treaties, vendettas=(Vendetta("russia", "france", 5, 1, 9),))
    war = DeclareWar("russia")
    assert forecaster(world).of(war, 1).points["political"].likely == 10


def test_a_rival_who_is_asked_for_a_champion_may_hold_a_stronghold_never_seen():
    world = court(GUARD, "krakow owner=russia value=1")
    duel = Vendetta("france", "russia", 5, 1, 9, single_combat=True)
    world.treaties = replace(world.treaties, vendettas=(duel,))
    assert "krakow" not in forecaster(world).view_after().garrisons


def sheets(seed):
    closings = (m for _, m in campaign(seed) if isinstance(m.step, Closing))
    for world, step, *_ in islice(closings, 10):
        for key, command in world.all_commands().items():
            if orders := step.orders.get(key, [])[: world.slots(command)]:
                replies = step.replies.get(command.state, ())
                yield Forecaster(view(world, command.state), command, orders, replies), orders


@pytest.mark.parametrize("seed", [*range(6), 27])
def test_any_sheet_in_a_random_campaign_has_a_forecast(seed):
    marches = 0
    for ahead, orders in sheets(seed):
        for slot, order in enumerate(orders, 1):
            odds = order and ahead.of(order, slot).odds
            assert not odds or odds.win + odds.held + odds.beaten == 1
            marches += isinstance(order, March)
        posts = [legion.canton for legion in ahead.view_after().legions.values()]
        assert len(posts) == len(set(posts))
    assert marches
