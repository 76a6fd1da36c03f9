import pytest
from django.core import serializers
from msgspec.structs import replace
from openskill.models import PlackettLuce

from campaign_site.journal.sitting import locked
from campaign_site.standing.models import Result, Standing
from campaign_site.standing.ratings import Opponent, Skill, skill_after
from campaign_site.umpire.seating import hand_over
from tests.site.campaigns import Table, road_briefing
from tests.site.standing.endings import change_state, finish, play_turn, result_of, short_table

pytestmark = pytest.mark.django_db


def substitute(table, state):
    newcomer = table.stranger()
    with locked(table.campaign.slug) as sitting:
        seat = next(seat for seat in sitting.seats if seat.state.key == state)
        hand_over(sitting, seat, newcomer.player, "Needed")
    former, table.people[state] = table.people[state], newcomer
    return former, newcomer


def test_a_finished_campaign_is_rated_as_the_library_rates_it_and_only_once():
    finish(table := short_table())
    table.sitting.campaign.save()
    model = PlackettLuce()
    expected = model.rate([[model.rating()] for _ in range(3)], ranks=[1, 2, 3])
    for person, [rated] in zip(table.people.values(), expected, strict=True):
        standing = Standing.objects.get(player=person.player)
        assert (standing.mu, standing.sigma) == pytest.approx((rated.mu, rated.sigma))
        assert (standing.campaigns, standing.rating) == (1, 1000 + result_of(person).change)
    assert [result_of(person).won for person in table.people.values()] == [True, False, False]


def test_a_second_campaign_builds_on_the_first():
    finish(first := short_table())
    second = short_table()
    _, newcomer = substitute(second, "france")
    with locked(second.campaign.slug) as sitting:
        hand_over(sitting, sitting.seats[0], first.france.player, "Back")
    second.france.client = first.france.client
    finish(second)
    standing = Standing.objects.get(player=first.france.player)
    assert (standing.campaigns, standing.wins, standing.glory) == (2, 2, 2)
    assert standing.rating == 1000 + sum(each.change for each in first.france.player.results.all())
    assert not result_of(newcomer).won


def test_an_honour_needs_first_place_alone_and_some_points():
    table = short_table(1)
    change_state(table, "austria", political=500)
    for state in ("france", "russia"):
        change_state(table, state, military=40)
    play_turn(table)
    assert [result_of(person).honours for person in table.people.values()] == [
        [],
        ["political"],
        [],
    ]


def test_beating_bots_earns_nothing_and_a_solo_game_leaves_no_result():
    finish(table := short_table(humans=["france"]))
    finish(short_table(humans=["france"], solo=True))
    result = Result.objects.get()
    assert (result.player, result.won) == (table.france.player, True)
    assert (result.change, result.honours, Standing.objects.count()) == (None, [], 0)


def test_players_are_ranked_among_themselves_when_a_bot_wins():
    finish(table := short_table(humans=["austria", "russia"]))
    assert result_of(table.austria).change > 0 > result_of(table.russia).change
    assert (result_of(table.austria).place, result_of(table.austria).won) == (2, False)


def test_a_resigner_comes_below_a_state_that_is_out_and_an_end_between_turns_counts():
    table = short_table(9)
    change_state(table, "austria", out=True)
    table.russia.post("play:resign")
    assert [result_of(person).place for person in table.people.values()] == [1, 2, 3]
    assert result_of(table.russia).part == "resigned"
    assert result_of(table.france).change > 0 > result_of(table.russia).change


def test_a_substitute_can_only_gain_and_one_who_left_can_only_lose():
    play_turn(table := short_table(3))
    (left_winning, won), (left_losing, lost) = (substitute(table, s) for s in ("france", "russia"))
    finish(table)
    assert result_of(won).change > 0 == result_of(lost).change
    assert result_of(left_losing).change < 0 == result_of(left_winning).change
    assert (result_of(won).won, len(result_of(won).honours)) == (True, 3)
    assert (result_of(left_winning).won, result_of(left_winning).honours) == (False, [])


def test_a_substitute_for_the_last_moment_takes_no_credit():
    table = short_table(5)
    for _ in range(4):
        play_turn(table)
    _, latecomer = substitute(table, "france")
    finish(table)
    assert (result_of(latecomer).change, result_of(latecomer).won) == (None, False)


def test_a_win_in_ones_absence_earns_nothing():
    finish(table := short_table(), silent=["france"])
    result = result_of(table.france)
    assert (result.part, result.change, result.won, result.honours) == ("absent", 0, False, [])


def test_a_divided_state_is_as_strong_as_its_average_commander():
    divided = Opponent(2, [Skill(20, 4), Skill(30, 6)])
    assert skill_after(Skill(), 1, [divided]) == skill_after(
        Skill(), 1, [Opponent(2, [Skill(25, 5)])]
    )


def test_each_commander_of_a_divided_state_gains_what_a_lone_player_would():
    briefing = road_briefing(settings={"last_turn": 2, "overtime": 0})
    france, *others = briefing.states
    states = (replace(france, commands=("Napoleon", "Davout")), *others)
    finish(divided := Table(replace(briefing, states=states)))
    finish(whole := short_table())
    for command, person in divided.people.items():
        alone = whole.people[command.partition("/")[0]]
        assert result_of(person).change == result_of(alone).change
    assert result_of(divided.people["france/2"]).won


def test_a_campaign_that_is_loaded_from_a_dump_is_not_rated_again():
    finish(table := short_table())
    dump = serializers.serialize("json", [table.sitting.campaign])
    Result.objects.all().delete()
    for row in serializers.deserialize("json", dump):
        row.save()
    assert not Result.objects.exists()
