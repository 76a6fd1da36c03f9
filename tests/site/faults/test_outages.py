from datetime import timedelta

import pytest
from django.utils import timezone

from campaign_site.journal.sitting import locked
from campaign_site.rulings.models import Ruling
from campaign_site.turns import clock as turn_clock
from campaign_site.turns import outages
from campaign_site.turns.models import Watch
from campaign_site.turns.outages import keep_watch
from campaign_site.turns.tasks import sweep
from tests.site.campaigns import Table
from tests.site.clocks import MONDAY
from tests.site.umpiring import log_of, mail_to, rule

pytestmark = pytest.mark.usefixtures("clock")

HOUR = timedelta(hours=1)


def up_until(clock, hour):
    clock.move_to(MONDAY + hour * HOUR)
    Watch.objects.update_or_create({"served": timezone.now()}, pk=Watch.ONLY)


def down(clock, first, last):
    """The site is down between these hours of a turn that has 48."""
    up_until(clock, first)
    clock.move_to(MONDAY + last * HOUR)


def test_after_a_sleep_the_deadline_moves_once_players_are_told_and_play_goes_on(clock):
    table = Table()
    table.france.march("guard", "ulm")
    down(clock, 30, 100)
    for job in (sweep, keep_watch, keep_watch, sweep):
        job()
    assert (table.turn.number, table.turn.due) == (1, MONDAY + 118 * HOUR)
    assert Ruling.objects.count() == 1 and "down for 2 d 22 h" in log_of(table.russia)
    assert "After: Sat 9 Jan, 10:00 UTC" in mail_to(table.austria)[-1]
    up_until(clock, 118)
    sweep()
    assert table.turn.number == 2 and "Guard attacked Ulm" in table.france.read("play:report")


@pytest.mark.parametrize(
    ("first", "last", "deadline"),
    [
        pytest.param(47.9, 48.1, 60.1, id="over the deadline"),
        pytest.param(40, 47, 59, id="less time left than was lost"),
        pytest.param(46, 46.5, 48, id="more time left than was lost"),
        pytest.param(1, 35, 48, id="a shortest turn left"),
        pytest.param(47.97, 47.99, 48, id="a quick restart"),
    ],
)
def test_only_an_outage_that_covers_the_run_up_moves_a_deadline(clock, first, last, deadline):
    table = Table()
    down(clock, first, last)
    keep_watch()
    assert table.turn.due == MONDAY + deadline * HOUR
    assert Ruling.objects.count() == (deadline != 48)


def test_fixed_times_move_to_the_next_of_them(clock):
    table = Table()
    rule(table.umpire, "schedule", pace="fixed", weekdays=[0, 3], times="20:00", zone="UTC")
    down(clock, 70, 90)
    keep_watch()
    assert table.turn.due == MONDAY + (7 * 24 + 8) * HOUR


def test_late_workers_are_no_outage(clock):
    table = Table()
    sweep()
    up_until(clock, 60)
    keep_watch()
    sweep()
    assert table.turn.number == 2 and not Ruling.objects.exists()


def test_a_turn_that_was_due_before_the_outage_closes_during_it(clock):
    ready, by_hand, run_out = Table(humans=["france"]), Table(), Table(turn_length=HOUR)
    paused = Table()
    up_until(clock, 2)
    clock.shift(30)
    ready.france.ready()
    for table, act in ((by_hand, turn_clock.close_now), (paused, turn_clock.pause)):
        with locked(table.campaign.slug) as sitting:
            act(sitting)
    clock.shift(99 * HOUR)
    sweep()
    keep_watch()
    assert [table.turn.number for table in (ready, by_hand, run_out, paused)] == [2, 2, 2, 1]
    assert not Ruling.objects.exists()


def test_a_process_that_dies_while_moving_deadlines_moves_none_twice(clock, monkeypatch):
    tables, make_good = [Table(), Table()], outages._make_good

    def dying(*arguments):
        if Ruling.objects.exists():
            raise SystemExit
        make_good(*arguments)

    down(clock, 47, 100)
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(outages, "_make_good", dying)
        keep_watch()
    clock.shift(10)
    sweep()
    keep_watch()
    assert [(each.turn.number, each.campaign.rulings.count()) for each in tables] == [(1, 1)] * 2
