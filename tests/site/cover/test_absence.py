from datetime import timedelta

import pytest
from django.urls import reverse
from msgspec.structs import replace

from campaign_site.campaigns.models import Campaign
from campaign_site.states.models import Tenure
from campaign_site.turns.tasks import sweep
from campaign_site.umpire.models import Summons
from rules.codec import decode_step
from tests.site.campaigns import Table
from tests.site.clocks import MONDAY, records, run_out
from tests.site.umpiring import log_of, mail_to, rule

pytestmark = pytest.mark.usefixtures("clock")

DAY = timedelta(days=1)


def lobby(person):
    return person.client.get(reverse("lobby:home")).text


def test_an_order_or_ready_keeps_a_turn_and_an_undo_takes_the_count_back(clock):
    table = Table()
    table.austria.ready()
    run_out(clock, table, "france")
    counted = {"france": (1, 0), "austria": (1, 0), "russia": (0, 1)}
    assert records(table) == counted
    rule(table.umpire, "undo")
    assert set(records(table).values()) == {(0, 0)}
    table.austria.ready()
    run_out(clock, table)
    assert records(table) == counted


def test_a_state_that_is_out_misses_nothing(clock):
    table = Table()
    table.rewrite(lambda w: w.states.update(russia=replace(w.states["russia"], out=True)))
    run_out(clock, table, "france")
    assert records(table)["russia"] == (0, 0)


@pytest.mark.parametrize("founder_plays", ["france", None])
def test_a_turn_cut_short_is_nobody_s_miss(founder_plays):
    table = Table(founder_plays=founder_plays)
    table.france.ready()
    rule(table.umpire, "close")
    sweep()
    assert records(table) == {"france": (1, 0), "austria": (0, 0), "russia": (0, 0)}
    assert table.seat("russia").missed == 0


def test_the_caretaker_plays_a_holiday_and_nobody_waits(clock):
    table = Table()
    assert table.france.post("cover:holiday", back="2027-01-20").status_code == 302
    assert "You are on holiday" in table.france.read("play:game")
    table.austria.ready()
    table.russia.ready()
    sweep()
    assert decode_step(table.turn.head.input).orders["france"][0].legion == "guard"
    assert records(table)["france"] == (0, 0)
    table.france.post("cover:back")
    run_out(clock, table, "russia")
    assert "france" not in decode_step(table.turn.head.input).orders
    assert records(table)["france"] == (0, 1)


def test_a_holiday_ends_by_itself(clock):
    table = Table(humans=["austria", "russia"])
    table.russia.post("cover:holiday", back="2027-01-07")
    for away in (True, False):
        table.austria.ready()
        run_out(clock, table)
        assert bool(table.seat("russia").away_until) == bool(table.seat("russia").bot) == away
    assert records(table)["russia"] == (0, 0)


@pytest.mark.parametrize("back", ["", "2027-01-04", "2027-03-06", "9999-12-31", "soon"])
def test_a_holiday_has_an_end_within_two_months(back):
    assert Table().france.post("cover:holiday", back=back).status_code == 422


@pytest.mark.parametrize("returning", ["order", "button", "substitute"])
def test_a_deserted_campaign_waits_for_someone_to_return(clock, returning):
    table = Table()
    table.austria.post("cover:holiday", back="2027-02-01")
    run_out(clock, table)
    run_out(clock, table)
    assert "before: Fri 8 Jan, 12:00 UTC. After: none" in mail_to(table.russia)[-1]
    clock.shift(20 * DAY)
    sweep()
    assert table.turn.number == 2 and records(table)["france"] == (0, 1)
    assert table.france.march("guard", "atlantis").status_code == 422 and table.turn.paused
    if returning == "order":
        table.france.march("guard", "metz")
    elif returning == "button":
        table.austria.post("cover:back")
    else:
        rule(table.umpire, "replace", {"seat": table.seat("france").pk})
        table.stranger().client.post(Summons.objects.get().link)
    assert not table.turn.paused and table.turn.due == MONDAY + 26 * DAY
    assert table.turn.due.isoformat() in log_of(table.russia)


def test_a_substitute_from_the_lobby_gets_a_summary_and_a_full_turn(clock):
    table = Table(founder_plays="russia")
    run_out(clock, table, "france", "russia")
    table.france.march("guard", "metz")
    table.france.post("cover:offer", reason="Moving house", listed="on")
    newcomer, path = table.stranger(), Summons.objects.get().get_absolute_url()
    assert path in lobby(newcomer) and path not in lobby(table.austria)
    clock.shift(DAY)
    summary = newcomer.client.post(path, follow=True).text
    [letter] = [each for each in mail_to(newcomer) if "you now play France" in each]
    for told in (summary, letter):
        assert "At war with Austria" in told and "Guard marches to Metz" in told
        assert "Cossacks" not in told
    assert table.turn.due == MONDAY + 5 * DAY and "Moving house" in log_of(table.austria)
    former = Tenure.objects.get(player=table.france.player)
    assert (former.kept, former.began, former.ended) == (1, MONDAY, MONDAY + 3 * DAY)
    run_out(clock, table)
    assert records(table)["france"] == (1, 0) and Tenure.objects.get(pk=former.pk).kept == 1


def test_a_listed_seat_is_not_for_those_who_have_seen_more():
    table = Table()
    rule(table.umpire, "replace", {"seat": table.seat("austria").pk}, by="bot")
    rule(table.umpire, "replace", {"seat": table.seat("france").pk}, by="list")
    path = Summons.objects.get().get_absolute_url()
    assert path in lobby(table.stranger())
    for person in (table.austria, table.umpire):
        assert path not in lobby(person) and "cannot play France" in person.client.get(path).text
        assert person.client.post(path).status_code == 422


def test_an_offer_may_be_private_and_withdrawn():
    table = Table()
    table.france.post("cover:offer", reason="Exams")
    summons = Summons.objects.get()
    assert summons.link in table.france.read("cover:clock")
    assert summons.token not in lobby(table.stranger()) + table.austria.read("cover:clock")
    table.austria.post("cover:withdraw")
    assert Summons.objects.exists()
    table.france.post("cover:withdraw")
    assert not Summons.objects.exists()


def test_a_player_cannot_undo_the_umpire_s_offer_but_resigning_ends_it():
    table = Table()
    rule(table.umpire, "replace", {"seat": table.seat("france").pk}, by="list")
    assert table.france.post("cover:offer", reason="Mine").status_code == 422
    table.france.post("cover:withdraw")
    assert Summons.objects.get().umpire == table.umpire.player
    table.france.post("play:resign")
    assert not Summons.objects.exists()


def test_no_name_is_logged_when_an_anonymous_seat_changes_hands():
    table = Table(founder_plays="russia")
    Campaign.objects.update(anonymous=True)
    rule(table.umpire, "extend", unit="hours")
    table.france.post("cover:offer", reason="Exams")
    newcomer, link = table.stranger(), Summons.objects.get().link
    told = newcomer.client.get(link).text
    newcomer.client.post(link)
    told += log_of(table.austria) + " ".join(mail_to(table.austria))
    assert "France passes to a new player" in told and "A player writes" in told
    assert table.france.player.name not in told and "Stranger takes" not in told
