from rules.contests.clash import Fighter, fight
from rules.dice import Dice


def fighter(men=10_000, values=(0, 0, 0), level=1, support=(0, 0, 0)):
    return Fighter(men, level, values, support)


def without_luck(attacker, defender, rout=None):
    return fight(attacker, defender, Dice("seed"), "battle", luck=False, rout=rout)


def with_luck(attacker, defender):
    return [
        fight(attacker, defender, Dice(str(seed)), "battle", luck=True, rout=None)
        for seed in range(200)
    ]


def test_without_luck_the_higher_value_deals_the_difference_for_three_rounds():
    clash = without_luck(fighter(values=(3, 1, 2)), fighter(values=(1, 2, 2)))
    assert (clash.advantage, clash.losses, clash.winner) == (None, (3_000, 6_000), "draw")


def test_ranged_comes_before_melee_and_melee_before_infernal():
    archers, knights, devils = (fighter(1_000, v) for v in ((1, 0, 0), (0, 9, 0), (0, 0, 9)))
    assert without_luck(archers, knights).winner == "attacker"
    assert without_luck(devils, knights).winner == "defender"


def test_it_stops_the_moment_a_principal_has_no_men_and_losses_never_exceed_them():
    clash = without_luck(fighter(values=(2, 0, 0)), fighter(2_500, (0, 1, 0)))
    assert (clash.losses, clash.winner) == ((1_000, 2_500), "attacker")


def test_a_rout_caps_the_losses_and_ends_the_clash():
    clash = without_luck(fighter(values=(2, 0, 0)), fighter(values=(0, 1, 0)), rout=25)
    assert (clash.losses, clash.winner) == ((1_000, 2_500), "attacker")


def test_a_routs_share_rounds_down():
    assert without_luck(fighter(values=(1, 0, 0)), fighter(999), rout=50).losses == (0, 499)


def test_with_luck_there_are_two_to_four_rounds():
    clashes = with_luck(fighter(99_000, (1, 0, 0)), fighter(99_000))
    assert {clash.rounds for clash in clashes} == {2, 3, 4}
    assert all(len(clash.blows) == clash.rounds for clash in clashes)


def test_the_advantage_goes_to_the_higher_of_die_and_level_and_a_tie_gives_nothing():
    clashes = with_luck(fighter(values=(1, 0, 0), level=3), fighter(values=(1, 0, 0)))
    for clash in clashes:
        ours, theirs = clash.advantage.rolls
        lead, edge = ours + 2 - theirs, clash.values[0][0] - clash.values[1][0]
        assert (edge > 0, edge < 0) == (lead > 0, lead < 0)
    assert {clash.advantage.to for clash in clashes} == {"attacker", "defender", None}


def test_the_advantage_adds_one_to_three_to_a_value_that_is_not_zero_before_support():
    clashes = with_luck(fighter(values=(1, 0, 1), level=9, support=(0, 5, 0)), fighter())
    assert {clash.values[0] for clash in clashes} == {
        *((1 + bonus, 5, 1) for bonus in (1, 2, 3)),
        *((1, 5, 1 + bonus) for bonus in (1, 2, 3)),
    }


def test_a_principal_with_no_values_gains_nothing_from_the_advantage():
    assert {clash.losses for clash in with_luck(fighter(level=9), fighter())} == {(0, 0)}
