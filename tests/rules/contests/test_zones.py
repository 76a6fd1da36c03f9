from collections import Counter
from functools import cache

import msgspec
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.contests.zones import (
    FACING,
    FORMATIONS,
    LINES,
    STANCES,
    ZONES,
    Army,
    Brigade,
    Deployment,
    Formation,
    IllegalDeploymentError,
    Reserve,
    Result,
    Tuning,
    campaign_army,
    drill,
    fault,
    fight,
    formations,
    place,
)
from tests.rules.contests.matches import every_line_up
from tests.rules.contests.test_records import case

RESERVE = Reserve(1, 1)


def spread(*sizes, attackers=0, strengths=()):
    """Brigades by the sizes of left, right, front, centre and rear."""
    zones = [zone for zone, size in zip(ZONES, sizes, strict=True) for _ in range(size)]
    strength = dict(enumerate(strengths))
    return [Brigade(z, STANCES[n >= attackers], strength.get(n, 1)) for n, z in enumerate(zones)]


@st.composite
def sides(draw):
    brigades = tuple(
        Brigade(brigade.zone, draw(st.sampled_from(STANCES)), draw(st.integers(1, 4)))
        for brigade in every_line_up()[draw(st.integers(0, len(every_line_up()) - 1))]
    )
    return Deployment(brigades, Reserve(draw(st.integers(0, 4)), draw(st.integers(0, 3))))


def can_stop(defender, attacker):
    facing = defender.zone == FACING[attacker.zone]
    return facing and not defender.attacks and defender.strength >= attacker.strength


def fewest_through(side, enemy):
    """By trying every pairing."""

    @cache
    def fewest(attackers, free, uses):
        if not attackers:
            return 0
        first, rest = attackers[0], attackers[1:]
        ways = [fewest(rest, free - {n}, uses) for n in free if can_stop(enemy.brigades[n], first)]
        if uses and first.strength <= enemy.reserve.strength:
            ways.append(fewest(rest, free, uses - 1))
        return min([1 + fewest(rest, free, uses), *ways])

    attackers = tuple(brigade for brigade in side.brigades if brigade.attacks)
    return fewest(attackers, frozenset(range(10)), enemy.reserve.uses)


@settings(
    derandomize=True, max_examples=400, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
@given(sides(), sides())
def test_the_pairing_is_legal_and_as_good_as_brute_force(home, away):
    result = fight(home, away)
    for side, enemy, assault in ((home, away, result.home), (away, home, result.away)):
        assert assault.breakthroughs == fewest_through(side, enemy)
        strikes = assault.strikes
        assert sorted(s.attacker for s in strikes) == [
            n for n in range(10) if side.brigades[n].attacks
        ]
        stopped = [s for s in strikes if s.defender is not None]
        assert len({s.defender for s in stopped}) == len(stopped)
        assert all(can_stop(enemy.brigades[s.defender], side.brigades[s.attacker]) for s in stopped)
        saved = [s for s in strikes if s.reserve_use]
        assert [s.reserve_use for s in saved] == list(range(1, enemy.reserve.uses + 1))[
            : len(saved)
        ]
        assert all(side.brigades[s.attacker].strength <= enemy.reserve.strength for s in saved)
    assert msgspec.json.decode(msgspec.json.encode(result), type=Result) == result


def test_21_of_the_15443_legal_deployments_win_the_untrained_drill():
    deployments = [drill.UNTRAINED.deploy(brigades) for brigades in every_line_up()]
    assert len(deployments) == 15_443
    assert (
        sum(all(fight(d, e).winner == "home" for e in drill.line_ups()) for d in deployments) == 21
    )


def test_the_drill_is_that_of_the_cases():
    for number, line_up in enumerate(drill.line_ups(), 1):
        record = case(f"zones-drill-{number}")
        assert msgspec.convert(record["away"], Deployment) == line_up
        assert drill.TRAINED.fault(msgspec.convert(record["home"], Deployment)) is None


def test_the_scouting_report_tells_what_faces_each_zone_but_not_in_which_line_up():
    report = drill.scout(drill.line_ups())
    assert report.opposite["rear"] == (
        drill.Group((), (1,), times=2),
        drill.Group((), (3,), times=1),
        drill.Group((), (3, 1), times=1),
    )
    assert report == drill.scout(drill.line_ups()[::-1])


def test_every_legal_line_up_is_placed_in_each_formation_it_can_make():
    made = set()
    for brigades in {tuple(b.zone for b in each): each for each in every_line_up()}.values():
        for formation in formations(brigades):
            cells = place(brigades, formation)
            assert len(set(cells)) == 10
            assert [cell.zone for cell in cells] == [brigade.zone for brigade in brigades]
            assert Counter(cell.line for cell in cells) == dict(zip(LINES, formation, strict=True))
            made.add(formation)
        assert place(brigades) == place(brigades, formations(brigades)[0])
    assert made == set(FORMATIONS)


def test_brigades_are_not_placed_in_a_formation_they_cannot_make():
    with pytest.raises(IllegalDeploymentError, match="cannot make a 4-4-2"):
        place(spread(1, 1, 3, 2, 3), Formation(4, 4, 2))


@pytest.mark.parametrize(
    ("brigades", "reason"),
    [
        (spread(2, 2, 2, 2, 3), "10 brigades, not 11"),
        (spread(4, 1, 1, 2, 2), "the left has 4"),
        (spread(2, 2, 3, 3, 0), "cannot be placed"),
        (spread(3, 0, 3, 3, 1), "cannot be placed"),
        (spread(3, 3, 3, 0, 1), "cannot be placed"),
        (spread(2, 2, 2, 2, 2, strengths=[0]), "strength is from 1"),
    ],
)
def test_an_illegal_deployment_has_a_reason(brigades, reason):
    assert reason in fault(brigades)


@pytest.mark.parametrize(
    ("army", "changes", "reason"),
    [
        (Army(RESERVE, most_attackers=4), {"attackers": 5}, "at most 4 brigades may attack, not 5"),
        (Army(RESERVE, 9, most_strength=5), {"strengths": [6]}, "at most 5, not 6"),
        (Army(RESERVE, points=3), {"strengths": [3, 3]}, "4 of 3"),
        (drill.TRAINED, {}, "must be 4, 3, 3, 2, 1"),
    ],
)
def test_an_army_refuses_what_it_cannot_field(army, changes, reason):
    with pytest.raises(IllegalDeploymentError, match=reason):
        army.deploy(spread(2, 2, 2, 2, 2, **changes))


def test_an_army_may_leave_points_unspent_but_not_borrow_a_reserve():
    brigades = tuple(spread(2, 2, 2, 2, 2))
    assert Army(RESERVE, points=5).fault(Deployment(brigades, RESERVE)) is None
    assert "reserve" in Army(RESERVE).fault(Deployment(brigades, Reserve(1, 2)))


def test_a_legion_becomes_an_army():
    assert campaign_army(17, level=3, praetor=True) == Army(Reserve(2, 2), 20, 5, 4)
    assert campaign_army(8, level=9) == Army(Reserve(1, 1), 11, 3, 4)
    assert Tuning().losses(3, smaller_principal=12_345) == 3_703
