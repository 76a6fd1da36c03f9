from collections import Counter

import pytest

from rules.dice import Dice, LabelReusedError, seed_hash


def rolls(dice, count=8):
    return [dice.d6(f"roll/{number}") for number in range(count)]


def test_the_rolls_are_pinned_so_that_old_records_keep_playing():
    dice = Dice("austerlitz", 3)
    assert rolls(dice) == [5, 2, 5, 5, 3, 2, 1, 4]
    assert dice.new_id("id") == "3c3d7c50b1fd"


def test_the_published_hash_is_the_seeds_sha256():
    assert seed_hash("abc") == "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"


def test_the_seed_and_the_turn_both_change_the_rolls():
    assert rolls(Dice("a", 1)) != rolls(Dice("a", 2))
    assert rolls(Dice("a", 1)) != rolls(Dice("b", 1))


def test_a_new_roll_shifts_no_other():
    dice = Dice("a")
    dice.d6("a new rule")
    assert rolls(dice) == rolls(Dice("a"))


def test_one_label_twice_in_a_step_is_an_error():
    dice = Dice("a")
    dice.d6("rounds")
    with pytest.raises(LabelReusedError):
        dice.pick("rounds", "xyz")


def test_a_die_is_fair():
    faces = Counter(rolls(Dice("a"), 6_000))
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1_100 for count in faces.values())
