from functools import partial

import msgspec
import pytest

from rules.contests.standoff import (
    LAST_ROUND,
    Attack,
    Fact,
    Gain,
    Guess,
    Round,
    bot,
    bot_choice,
    play_round,
    start,
)
from rules.contests.standoff.table import seated
from rules.dice import Dice
from tests.rules.contests import matches
from tests.rules.contests.solving import standoff as solver


def one_round(**seats):
    """Each seat is (forces, choice)."""
    table = seated({seat: forces for seat, (forces, _) in seats.items()})
    return play_round(table, {seat: choice for seat, (_, choice) in seats.items()})


def test_an_overrun_seat_loses_its_defenders_and_its_gain():
    played = one_round(a=(4, Attack("b", 3)), b=(3, Gain()))
    assert played.after.forces == {"a": 4, "b": 1}
    assert played.facts == (Fact("overran", "a", "b", 2), Fact("gain_failed", "b", "a"))


def test_an_attack_that_does_not_count_still_leaves_home_undefended():
    played = one_round(a=(2, Attack("c", 2)), b=(3, Attack("c", 3)), c=(5, Attack("a", 1)))
    assert played.after.forces == {"a": 1, "b": 0, "c": 3}
    assert played.facts == (
        Fact("crowded_out", "a", "c", 2),
        Fact("repulsed", "b", "c", 3),
        Fact("stole", "c", "a", 1),
        Fact("out", "b"),
    )


def test_a_thief_finds_nothing_on_a_seat_that_lost_its_attack_but_takes_the_spoils():
    played = one_round(a=(2, Attack("b", 2)), b=(4, Attack("a", 1)))
    assert played.facts[1:] == (
        Fact("found_nothing", "b", "a"),
        Fact("out", "a"),
        Fact("spoils", "b", "a", 1),
    )
    assert (played.after.forces, played.after.winners) == ({"a": 0, "b": 3}, ("b",))


def test_a_guess_is_of_the_attack_that_counts():
    played = one_round(a=(2, Attack("c", 1)), b=(2, Attack("c", 2)), c=(1, Guess(2)))
    assert played.after.forces == {"a": 2, "b": 2, "c": 2}


def test_with_no_attack_only_a_guess_of_none_gains():
    assert one_round(a=(1, Guess(0)), b=(1, Guess(7))).after.forces == {"a": 2, "b": 1}


def test_the_lead_passes_over_a_seat_that_is_out():
    assert one_round(a=(2, Attack("b", 1)), b=(1, Guess(0)), c=(2, Gain())).after.leader == "c"


def test_only_those_who_go_out_last_share_a_tie():
    table = seated({"a": 2, "b": 0, "c": 2})
    assert play_round(table, {"a": Attack("c", 1), "c": Attack("a", 1)}).after.winners == ("a", "c")


def test_those_still_in_tie_after_the_last_round():
    all_in = matches.FIXED_POLICIES["all-in"]
    played = list(matches.rounds({"a": all_in, "b": all_in}, Dice("stalemate")))
    assert (len(played), played[-1].after.winners) == (LAST_ROUND, ("a", "b"))


@pytest.mark.parametrize("seats", ["a", "aa", "aab", "abcdefghijklmn"])
def test_a_table_needs_two_to_thirteen_different_seats(seats):
    with pytest.raises(ValueError, match="2 to 13"):
        start(seats)


def forces_told(before, facts):
    forces = dict(before)
    effects = {
        "caught": lambda n: (0, -1),
        "overran": lambda n: (0, -n),
        "repulsed": lambda n: (-n, -n),
        "gained": lambda n: (1, 0),
        "stole": lambda n: (1, -1),
        "spoils": lambda n: (1, 0),
    }
    for fact in facts:
        if fact.cause in effects:
            own, others = effects[fact.cause](fact.forces)
            forces[fact.seat] += own
            forces[fact.other or fact.seat] += others
    return forces


@pytest.mark.parametrize("seats", range(2, 14))
def test_the_facts_account_for_every_force_at_any_table(seats):
    players = {str(n): (bot_choice, matches.uniform)[n % 2] for n in range(seats)}
    for game in range(10):
        forces = start(players).forces
        for played in matches.rounds(players, Dice(f"table {game}")):
            forces = forces_told(forces, played.facts)
            assert forces == played.after.forces
            assert min(forces.values()) >= 0
            assert msgspec.json.decode(msgspec.json.encode(played), type=Round) == played


@pytest.mark.parametrize("forces", [(1, 40), (40, 1), (30, 40), (40, 30, 1)])
def test_the_bot_chooses_legally_beyond_its_book(forces):
    table = seated(dict(zip("abc", forces, strict=False)))
    assert all(bot_choice(table, "a", Dice(str(n)), "bot") in table.choices("a") for n in range(20))


def test_the_book_is_what_the_solver_gives():
    for position in [(mine, theirs) for mine in solver.SIDES[:5] for theirs in solver.SIDES[:5]]:
        assert bot.mix(*solver.seats(position)) == pytest.approx(solver.book_entry(position), abs=1)


def test_the_bot_beats_uniform_choices():
    assert solver.against_uniform() >= 0.57
    assert matches.duels(bot_choice, matches.uniform, 1_000).share >= 0.57


def test_no_policy_wins_over_55_in_100_from_the_bot():
    share, respond = solver.worst_case()
    assert share <= 0.55
    assert matches.duels(partial(matches.best_response, respond), bot_choice, 1_000).share <= 0.55


def test_the_bot_wins_more_than_its_share_at_a_larger_table():
    assert matches.table_share(bot_choice, matches.uniform, 6, 300) > 1.3 / 6
