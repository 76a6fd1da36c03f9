from rules.contests.clash import Fighter, fight
from rules.contests.effects import Effect
from rules.dice import Dice


def clash(ours, theirs, *effects, against=(), men=50_000):
    attacker = Fighter(men, 1, ours, effects=effects)
    defender = Fighter(men, 1, theirs, effects=tuple(against))
    return fight(attacker, defender, Dice("seed"), "", luck=False, rout=None)


def test_amplify_resist_and_reflect_combine():
    against = Effect("resist", 1, "melee"), Effect("reflect", 9, "melee")
    result = clash((0, 2, 0), (0, 0, 0), Effect("amplify", 3, "melee"), against=against)
    assert result.losses == (12_000, 12_000)
    assert [(t.effect.does, t.amount, t.after) for t in result.triggers[:3]] == [
        ("amplify", 3, 0),
        ("resist", 1, 0),
        ("reflect", 4, 1),
    ]


def test_a_value_is_never_lowered_below_zero():
    result = clash((0, 0, 0), (1, 0, 0), Effect("lower", 5, "ranged"), Effect("raise", 2, "melee"))
    assert result.values == ((0, 2, 0), (0, 0, 0))


def test_growing_waning_and_regenerating_act_after_each_round():
    assert clash((0, 1, 0), (0, 0, 0), Effect("grow", 2, "melee")).losses == (0, 9_000)
    assert clash((0, 3, 0), (0, 0, 0), Effect("wane", 2, "melee")).losses == (0, 4_000)
    assert clash((0, 0, 0), (3, 0, 0), Effect("regenerate", 2)).losses == (3_000, 0)


def test_there_is_always_a_round():
    assert clash((1, 0, 0), (0, 0, 0), Effect("shorten", 9)).rounds == 1
    assert clash((1, 0, 0), (0, 0, 0), Effect("lengthen", 2)).losses == (0, 5_000)


def test_rival_orders_of_comparison_are_settled_by_a_roll():
    melee, infernal = Effect("first", arm="melee"), Effect("first", arm="infernal")
    assert clash((0, 1, 0), (9, 0, 0), melee, men=1_000).winner == "attacker"
    result = clash((0, 1, 0), (0, 0, 1), melee, against=[infernal], men=1_000)
    ours, theirs = result.precedence[-1]
    assert ours != theirs
    assert result.winner == ("attacker" if ours > theirs else "defender")
