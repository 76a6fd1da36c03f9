# ruff: noqa: F811
from datetime import UTC, datetime, timedelta

import pytest

from campaign_site.heralds.reminders import time_for
from campaign_site.heralds.tasks import plan_reminders
from campaign_site.journal.sitting import locked
from campaign_site.notices.groups import group_of
from campaign_site.notices.models import Preferences
from campaign_site.play import needs
from campaign_site.players.models import Player
from campaign_site.turns.clock import rewind
from tests.site.campaigns import Table
from tests.site.heralds.stand_ins import NOON, at, fresh_mail, prefer  # noqa: F401


@pytest.fixture
def table(at):
    table = Table()
    fresh_mail(table.france)
    return table


def reminded(at, person, hours):
    """The hours, of these, at which a reminder came."""
    return [h for h in hours if at(h) or any(" left in " in m.subject for m in fresh_mail(person))]


def set_clock(table, **changes):
    with locked(table.campaign.slug) as sitting:
        rewind(sitting, **changes)


def test_one_reminder_comes_at_the_chosen_lead(table, at):
    prefer(table.france, lead_hours=4)
    assert reminded(at, table.france, range(48)) == [44]
    set_clock(table, deadline=NOON + timedelta(hours=60))
    assert reminded(at, table.france, range(48, 60)) == []


def test_someone_ready_with_nothing_to_do_gets_none(table, at):
    table.france.ready()
    assert reminded(at, table.france, [36, 37]) == []


def test_a_reminder_follows_the_deadline_and_waits_out_a_pause(table, at):
    set_clock(table, deadline=NOON + timedelta(hours=60))
    assert reminded(at, table.france, [36, 40]) == []
    set_clock(table, paused=NOON + timedelta(hours=40))
    assert reminded(at, table.france, [48, 50]) == []
    set_clock(table, paused=None, deadline=NOON + timedelta(hours=70))
    assert reminded(at, table.france, range(50, 70)) == [58]


def test_a_reminder_is_dropped_once_stale(table, at):
    assert reminded(at, table.france, [47.9]) == []


def test_a_short_turn_has_none(at):
    table = Table(turn_length=timedelta(minutes=50))
    assert reminded(at, table.france, [0, 0.45, 0.6]) == []


@pytest.mark.parametrize(
    ("opened", "deadline", "lead", "expected"),
    [(-48, 6, 4, 2), (-48, 30, 12, 19), (-48, 21, 4, 19), (-48, 20, 8, 9), (11, 17, 2, 15)],
)
def test_quiet_hours_never_make_a_reminder_useless(opened, deadline, lead, expected):
    chosen = Preferences(player=Player(), lead_hours=lead, quiet_from=22, quiet_until=7)
    opened, deadline, expected = (NOON + timedelta(hours=h) for h in (opened, deadline, expected))
    assert time_for(chosen, opened, deadline, now=opened) == expected


def test_hours_keep_to_the_readers_clock_when_it_changes():
    player = Player(time_zone="Europe/Paris")
    chosen = Preferences(player=player, digest_hour=2, quiet_from=22, quiet_until=7)
    start, end = chosen.quiet_at(datetime(2027, 10, 31, 1, tzinfo=UTC))
    assert (start.hour, end.hour, end - start) == (20, 6, timedelta(hours=10))
    first = chosen.digest_after(start)
    assert chosen.digest_after(first) - first == timedelta(hours=25)


def test_quiet_hours_hold_mail_until_morning(table, at):
    assert "both a start and an end" in prefer(table.france, quiet_from=22).text
    prefer(table.france, quiet_from=22, quiet_until=7)
    at(11)
    table.close()
    assert [h for h in range(11, 22) if at(h) or fresh_mail(table.france)] == [19]


def test_one_digest_covers_every_campaign_as_it_stands(table, at):
    other = Table(name="Other campaign")
    seat = other.seat("france")
    seat.player = table.france.player
    seat.save()
    prefer(table.france, turns="digest")
    for hour, each in enumerate((table, other, table)):
        at(hour)
        each.close()
        assert fresh_mail(table.france) == []
    at(20)
    [digest] = fresh_mail(table.france)
    assert "Other campaign: turn 1 has closed" in digest.body
    assert "Test campaign: turns 1 to 2 have closed" in digest.body
    assert "Turn 3 closes" in digest.body
    assert fresh_mail(table.france) == []


def test_leaving_the_digest_releases_what_it_held(table):
    prefer(table.france, turns="digest")
    table.close()
    assert fresh_mail(table.france) == []
    prefer(table.france)
    assert len(fresh_mail(table.france)) == 1


def test_an_unknown_kind_is_news():
    assert group_of("comet") == "news"


def test_a_sweep_with_nothing_new_is_one_query(table, django_assert_num_queries):
    with django_assert_num_queries(1):
        plan_reminders()


def test_someone_ready_is_reminded_of_what_still_needs_them(table, at, monkeypatch):
    monkeypatch.setattr(needs, "_FINDERS", [lambda desk: [needs.Need("Book a date", "/book/")]])
    table.france.ready()
    at(36)
    [reminder] = fresh_mail(table.france)
    assert "Book a date" in reminder.body and "no orders" not in reminder.body
