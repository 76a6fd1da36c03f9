from collections import Counter

import msgspec
import pytest

from rules.contests.zones import (
    FACING,
    Advice,
    Army,
    Reserve,
    advise,
    book,
    bot_deployment,
    campaign_army,
    drill,
    fight,
)
from rules.dice import Dice
from tests.rules.contests.matches import battles, fixed, random_deployment, scouted
from tests.rules.contests.solving import zones as solver

TYPICAL = [campaign_army(8, 1), campaign_army(18, 3, praetor=True)]
ODD = [
    campaign_army(0, 0),
    campaign_army(10**9, 99),
    Army(Reserve(0, 0)),
    Army(Reserve(9, 9), points=500, most_strength=3, most_attackers=0),
    Army(Reserve(2, 1), points=1_000_000, most_attackers=7),
    drill.TRAINED,
    drill.UNTRAINED,
]


@pytest.mark.parametrize("army", TYPICAL + ODD)
def test_the_bot_and_the_coach_deploy_any_army_legally(army):
    for number, enemy in enumerate(TYPICAL + ODD):
        assert army.fault(bot_deployment(army, enemy, Dice(str(number)), "bot")) is None
    advice = advise(army, TYPICAL[0], Dice("coach"), "coach")
    assert army.fault(advice.deployment) is None
    assert msgspec.json.decode(msgspec.json.encode(advice), type=Advice) == advice


@pytest.mark.parametrize("values", range(0, 70, 3))
def test_the_bot_spends_every_point_it_can(values):
    army = campaign_army(values, level=4)
    for seed in range(20):
        deployment = bot_deployment(army, army, Dice(str(seed)), "bot")
        assert army.fault(deployment) is None
        assert sum(brigade.strength - 1 for brigade in deployment.brigades) == army.points


def test_the_book_has_a_page_for_every_tuned_army():
    for army in solver.ARMIES:
        page, _ = book.nearest(army, army.reserve)
        assert page.points == army.points
        assert Reserve(page.reserve_strength, page.reserve_uses) == army.reserve


def test_the_solver_finds_that_half_the_sum_in_points_can_leave_only_draws():
    army = Army(Reserve(1, 1), points=4, most_strength=5, most_attackers=4)
    assert solver.draw_rate(army, solver.equilibrium(army)) == pytest.approx(1)


@pytest.mark.parametrize("army", TYPICAL)
def test_the_bot_wins_four_times_as_often_as_it_loses_against_random_deployments(army):
    tally = battles(bot_deployment, army, random_deployment, army, 300)
    assert tally.won >= 4 * tally.lost


@pytest.mark.parametrize("army", TYPICAL)
def test_the_best_fixed_deployment_cannot_count_on_beating_the_bot(army):
    best = solver.best_fixed(army, scouted(army, 1_000), restarts=6)
    assert 0.4 < battles(fixed(best), army, bot_deployment, army, 2_000).share <= 0.55


@pytest.mark.parametrize("army", TYPICAL)
def test_equal_bots_draw_under_half_the_time(army):
    assert battles(bot_deployment, army, bot_deployment, army, 1_000).drawn < 500


@pytest.mark.parametrize("values", [8, 15])
def test_a_legion_twice_as_strong_usually_wins(values):
    strong, weak = campaign_army(2 * values, 1), campaign_army(values, 1)
    assert battles(bot_deployment, strong, bot_deployment, weak, 60).won > 40


def test_the_coach_mixes_its_advice():
    advice = [advise(*TYPICAL, Dice(str(n)), "coach").deployment for n in range(20)]
    assert max(Counter(advice).values()) <= 3


@pytest.mark.parametrize("army", [drill.TRAINED, drill.UNTRAINED])
def test_the_coach_solves_the_drill_and_its_reasons_are_true(army):
    advice = advise(army, drill.line_ups(), Dice("drill"), "coach")
    assert army.fault(advice.deployment) is None
    results = [fight(advice.deployment, enemy) for enemy in drill.line_ups()]
    assert [result.winner for result in results] == ["home"] * 4
    assert (advice.wins, advice.draws, advice.losses) == (4, 0, 0)
    attacks = [reason for reason in advice.reasons if reason.cause in ("outnumber", "overpower")]
    assert attacks
    for reason in attacks:
        assert reason.times == sum(
            any(s.broke_through for s in r.home.at(reason.zone)) for r in results
        )
    for reason in advice.reasons:
        if reason.cause == "hold":
            faced = [result.away.at(FACING[reason.zone]) for result in results]
            assert reason.times == sum(any(s.defender is not None for s in each) for each in faced)
