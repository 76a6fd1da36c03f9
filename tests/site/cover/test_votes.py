from datetime import timedelta

import pytest

from campaign_site.cover.models import Motion
from campaign_site.cover.urls import urlpatterns
from campaign_site.umpire.models import Summons
from tests.site.campaigns import Table
from tests.site.clocks import MONDAY, run_out
from tests.site.cover.motions import move, vote
from tests.site.umpiring import log_of, mail_to

DAY = timedelta(days=1)


@pytest.fixture
def table(clock):
    return Table(founder_plays="france")


@pytest.fixture
def quiet(clock, table):
    """Russia's seat, after two missed turns."""
    for _ in range(2):
        run_out(clock, table, "france", "austria")
    return {"seat": table.seat("russia").pk}


def test_a_majority_extends_once_and_everyone_learns_why(table):
    move(table.austria, "extend", extension="3 days")
    assert table.turn.due == MONDAY + 2 * DAY
    assert "Vote: Extend turn 1 by 3 days" in table.russia.read("play:needs")
    assert "Austria has called a vote" in mail_to(table.russia)[-1]
    assert table.russia.get("cover:extend").status_code == 422
    assert [vote(table.russia).status_code for _ in range(2)] == [302, 409]
    assert table.turn.due == MONDAY + 5 * DAY and "Vote:" not in table.france.read("play:needs")
    letter = mail_to(table.france)[-1]
    assert "Flu" in letter and "before: Wed 6 Jan, 12:00 UTC. After: Sat 9 Jan, 12:00" in letter


def test_a_motion_falls_once_it_cannot_pass(table):
    move(table.austria, "pause")
    vote(table.france, False)
    assert not Motion.objects.get().settled
    vote(table.russia, False)
    assert "rejected, with 1 for and 2 against" in log_of(table.austria) and not table.turn.paused


def test_a_seated_founder_cannot_overrule_a_vote(clock, table):
    move(table.austria, "pause")
    vote(table.russia)
    for name in ("resume", "close", "extend", "schedule"):
        response = table.france.post(f"umpire:{name}", reason="Mine", token="a")
        assert response.status_code == 422 and "only another vote" in response.text
    clock.shift(9 * DAY)
    move(table.france, "resume")
    vote(table.russia)
    assert table.turn.due == MONDAY + 11 * DAY
    run_out(clock, table, "france")
    assert table.france.get("umpire:pause").status_code == 200


def test_those_who_leave_during_a_pause_do_not_hold_it_for_ever(clock, table):
    move(table.austria, "pause")
    vote(table.russia)
    move(table.france, "resume")
    for days, is_paused in [(6, True), (2, False)]:
        clock.shift(days * DAY)
        vote(table.france)
        assert bool(table.turn.paused) == is_paused


def test_an_extension_lapses_with_its_turn(clock, table):
    move(table.austria, "extend")
    run_out(clock, table, "france")
    assert vote(table.russia).status_code == 409


def test_a_drop_shows_its_penalties_to_every_voter(table, quiet):
    cost = "\N{MINUS SIGN}50 Political"
    assert table.france.read("cover:drop", **quiet).count(cost) == 2
    move(table.france, "drop", quiet)
    assert table.austria.read("cover:clock").count(cost) == 2
    assert "the vote is off" in mail_to(table.russia)[-1]
    before = table.world.states["france"].political
    vote(table.austria)
    assert table.world.states["russia"].resigned
    assert table.world.states["france"].political == before - 50


def test_a_drop_lapses_if_its_penalties_change(table, quiet):
    move(table.france, "drop", quiet)
    table.france.order("declare_war", target="russia")
    table.close()
    assert vote(table.austria).status_code == 409


def test_a_reassigned_seat_goes_to_a_substitute(table, quiet):
    move(table.france, "reassign", quiet)
    vote(table.austria)
    newcomer = table.stranger()
    newcomer.client.post(Summons.objects.get(listed=True).link)
    assert table.seat("russia").player == newcomer.player and not table.seat("russia").bot
    assert table.russia.get("play:game").status_code == 404


def test_a_player_who_comes_back_keeps_the_seat(table, quiet):
    move(table.france, "reassign", quiet)
    vote(table.austria)
    move(table.france, "drop", quiet)
    table.russia.ready()
    assert not Summons.objects.exists() and vote(table.austria).status_code == 409


def test_only_an_absent_seat_is_voted_on(table, quiet):
    table.russia.post("cover:holiday", back="2027-02-01")
    for kind in ("reassign", "drop"):
        for state in ("austria", "russia"):
            assert table.france.get(f"cover:{kind}", seat=table.seat(state).pk).status_code == 422
        assert table.france.get(f"cover:{kind}", seat="none").status_code == 404


def test_with_an_umpire_there_are_no_votes_and_strangers_find_nothing(clock):
    table = Table()
    stranger = table.stranger()
    assert "Call a vote" not in table.france.read("cover:clock")
    data = {"reason": "Flu", "token": "a", "head": 0}
    assert table.france.post("cover:pause", **data).status_code == 422
    for name in (f"cover:{each.name}" for each in urlpatterns):
        assert {stranger.get(name).status_code, stranger.post(name).status_code} - {405} == {404}
        assert table.umpire.post(name, query={"as": table.seat("france").pk}).status_code >= 400
