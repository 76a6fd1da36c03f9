"""Schedules as pure logic. Expected moments are written out in UTC."""

from datetime import UTC, date, datetime, time, timedelta
from itertools import islice
from random import Random
from zoneinfo import ZoneInfo

import pytest

from campaign_site.campaigns.forms import ScheduleForm
from campaign_site.campaigns.schedule import DAY, Holiday, Schedule

HOUR = timedelta(hours=1)
LONDON, BERLIN, NEW_YORK = "Europe/London", "Europe/Berlin", "America/New_York"
LORD_HOWE = "Australia/Lord_Howe"
CHRISTMAS = Holiday(date(2027, 12, 24), date(2027, 12, 27))
# Mondays and Thursdays. 4 January 2027 is a Monday.
CLUB = Schedule(weekdays=(0, 3), times=(time(20),), zone=LONDON, shortest=DAY)
TWO_DAYS = Schedule(length=2 * DAY)


def utc(text):
    return datetime.fromisoformat(f"2027-{text}").replace(tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "at", "before", "during", "after"),
    [
        (LONDON, "01:30", "03-27 01:30", "03-28 01:30", "03-29 00:30"),
        (LONDON, "02:30", "03-27 02:30", "03-28 01:30", "03-29 01:30"),
        (LONDON, "01:30", "10-30 00:30", "10-31 00:30", "11-01 01:30"),
        (LONDON, "02:30", "10-30 01:30", "10-31 02:30", "11-01 02:30"),
        (BERLIN, "01:30", "03-27 00:30", "03-28 00:30", "03-28 23:30"),
        (BERLIN, "02:30", "03-27 01:30", "03-28 01:30", "03-29 00:30"),
        (BERLIN, "01:30", "10-29 23:30", "10-30 23:30", "11-01 00:30"),
        (BERLIN, "02:30", "10-30 00:30", "10-31 00:30", "11-01 01:30"),
        (NEW_YORK, "01:30", "03-13 06:30", "03-14 06:30", "03-15 05:30"),
        (NEW_YORK, "02:30", "03-13 07:30", "03-14 07:30", "03-15 06:30"),
        (NEW_YORK, "01:30", "11-06 05:30", "11-07 05:30", "11-08 06:30"),
        (NEW_YORK, "02:30", "11-06 06:30", "11-07 07:30", "11-08 07:30"),
        (LORD_HOWE, "01:30", "04-02 14:30", "04-03 14:30", "04-04 15:00"),
        (LORD_HOWE, "02:30", "04-02 15:30", "04-03 16:00", "04-04 16:00"),
        (LORD_HOWE, "01:30", "10-01 15:00", "10-02 15:00", "10-03 14:30"),
        (LORD_HOWE, "02:30", "10-01 16:00", "10-02 15:30", "10-03 15:30"),
        (LORD_HOWE, "02:15", "10-01 15:45", "10-02 15:45", "10-03 15:15"),
    ],
)
def test_a_clock_change_neither_skips_nor_doubles_a_deadline(zone, at, before, during, after):
    daily = Schedule(
        weekdays=tuple(range(7)), times=(time.fromisoformat(at),), zone=zone, shortest=HOUR / 12
    )
    assert daily.deadline(utc(before) - HOUR) == utc(before)
    assert list(islice(daily.coming(utc(before)), 2)) == [utc(during), utc(after)]
    assert Schedule(length=DAY, zone=zone).deadline(utc(before)) == utc(before) + 24 * HOUR


def test_two_times_that_a_clock_change_makes_one_close_one_turn():
    sundays = Schedule(weekdays=(6,), times=(time(1, 30), time(2, 30)), zone=LONDON)
    assert list(islice(sundays.coming(utc("03-27 12:00")), 2)) == [
        utc("03-28 01:30"),
        utc("04-04 00:30"),
    ]


@pytest.mark.parametrize(
    ("schedule", "opened", "previous", "deadline"),
    [
        (CLUB, "01-04 20:00:09", "01-04 20:00", "01-07 20:00"),
        # Too near Thursday for the shortest turn.
        (CLUB, "01-06 20:01", None, "01-11 20:00"),
        (CLUB, "01-06 20:00", None, "01-07 20:00"),
        # Early: the next turn ends when it would have.
        (CLUB, "01-05 09:00", "01-07 20:00", "01-11 20:00"),
        # The same, though a fixed time that was too near lies between.
        (CLUB, "01-04 13:00", "01-07 20:00", "01-11 20:00"),
        # Early again: spare time does not pile up.
        (CLUB, "01-05 10:00", "01-11 20:00", "01-11 20:00"),
        # After an extension to Friday.
        (CLUB, "01-08 12:00", "01-08 12:00", "01-11 20:00"),
        (TWO_DAYS, "01-04 20:00:09", "01-04 20:00", "01-06 20:00"),
        (TWO_DAYS, "01-04 03:17", "01-04 20:00", "01-06 20:00"),
        (TWO_DAYS, "01-04 03:20", "01-06 20:00", "01-06 20:00"),
        (TWO_DAYS, "01-04 23:00", "01-04 20:00", "01-06 23:00"),
    ],
)
def test_closing_early_or_on_time_keeps_the_timetable(schedule, opened, previous, deadline):
    assert schedule.deadline(utc(opened), previous and utc(previous)) == utc(deadline)


def test_holidays_are_the_campaign_s_own_days_and_may_overlap():
    holidays = (Holiday(date(2027, 12, 26), date(2027, 12, 28)), CHRISTMAS)
    length = Schedule(length=2 * DAY, zone=NEW_YORK, holidays=holidays)
    assert length.deadline(utc("12-22 04:00")) == utc("12-24 04:00")
    assert length.deadline(utc("12-23 12:00")) == utc("12-30 12:00")
    assert length.deadline(utc("12-25 12:00")) == utc("12-31 05:00")
    fixed = Schedule(weekdays=(0, 3), times=(time(20),), holidays=(CHRISTMAS,))
    assert fixed.deadline(utc("12-23 20:00")) == utc("12-30 20:00")


@pytest.mark.parametrize(
    ("schedule", "paused", "now", "deadline"),
    [
        (TWO_DAYS, "01-06 20:00", "01-20 09:00", "01-21 09:00"),
        # A minute was left, and it gets the shortest turn.
        (TWO_DAYS, "01-07 19:59", "01-20 09:00", "01-20 21:00"),
        (CLUB, "01-05 09:00", "01-05 10:00", "01-07 20:00"),
        (CLUB, "01-05 09:00", "01-19 10:00", "01-21 20:00"),
        (CLUB, "01-05 09:00", "01-21 19:00", "01-25 20:00"),
    ],
)
def test_resuming_leaves_fair_time(schedule, paused, now, deadline):
    assert schedule.resumed(utc(paused), utc(now), utc("01-07 20:00")) == utc(deadline)


def test_a_pause_does_not_count_a_holiday_twice():
    schedule = Schedule(length=2 * DAY, holidays=(CHRISTMAS,))
    due = schedule.deadline(utc("12-23 12:00"))
    assert schedule.resumed(utc("12-23 13:00"), utc("12-23 14:00"), due) == due + HOUR


def test_a_full_turn_is_the_length_or_the_least_gap_between_times():
    assert TWO_DAYS.full_turn(utc("01-06 12:00"), utc("01-07 20:00")) == utc("01-08 12:00")
    assert CLUB.full_turn(utc("01-06 12:00"), utc("01-07 20:00")) == utc("01-11 20:00")
    assert CLUB.full_turn(utc("01-04 20:00"), utc("01-07 20:00")) == utc("01-07 20:00")


def test_no_deadline_is_too_soon_or_on_a_holiday():
    random = Random(1)
    for _ in range(500):
        opened = utc("01-01 00:00") + random.randrange(365 * 24 * 60) * HOUR / 60
        firsts = [opened.date() + random.randint(-3, 12) * DAY for _ in range(3)]
        holidays = tuple(Holiday(first, first + random.randrange(5) * DAY) for first in firsts)
        pace = random.choice(
            [
                {"length": random.randint(1, 9_000) * HOUR / 12},
                {"weekdays": tuple(random.sample(range(7), 3)), "times": (time(1, 30), time(14))},
            ]
        )
        zone = random.choice([LONDON, BERLIN, NEW_YORK, LORD_HOWE])
        schedule = Schedule(zone=zone, holidays=holidays, **pace)
        due = schedule.deadline(opened, opened + random.randrange(200) * HOUR)
        now = opened + random.randrange(200) * HOUR
        for start, end in [(opened, due), (now, schedule.resumed(opened, now, due))]:
            day = end.astimezone(ZoneInfo(zone)).date()
            assert end - start >= schedule.shortest_turn
            assert not any(each.first <= day <= each.last for each in holidays)


@pytest.mark.parametrize(
    ("typed", "span"),
    [
        ("5 min", HOUR / 12),
        (" 36H ", 36 * HOUR),
        ("1.5 days", 36 * HOUR),
        ("1 day and 12 hours", 36 * HOUR),
        ("a week", 7 * DAY),
        ("1 month", 31 * DAY),
    ],
)
def test_a_length_is_read_as_people_type_it(typed, span):
    form = ScheduleForm({"pace": "length", "turn_length": typed, "times": "hidden, so not read"})
    assert form.is_valid() and form.schedule == Schedule(length=span)


def test_fixed_times_are_read_as_typed_and_shown_as_they_can_be_read():
    typed = {"times": "8 pm and 08.30, 20:00", "holidays": "24 december 2027 - 2027-12-27\r\n"}
    form = ScheduleForm({"pace": "fixed", "weekdays": [3, 0], "zone": BERLIN} | typed)
    expected = Schedule(None, (0, 3), (time(8, 30), time(20)), BERLIN, (CHRISTMAS,))
    assert form.is_valid() and form.schedule == expected
    again = ScheduleForm(ScheduleForm.showing(expected))
    assert again.is_valid() and again.schedule == expected


@pytest.mark.parametrize(
    ("field", "typed"),
    [
        *(("turn_length", x) for x in ("", "60", "4 min", "32 days", "2 m", "999999 months")),
        ("shortest", "3 days"),
        ("zone", "../etc"),
        ("pace", "soon"),
        *(("holidays", x) for x in ("3/4/2027", "9999-12-31", "2 Jan 2028 to 1 Jan 2028", "\0")),
        *(("times", x) for x in ("", "25:00", "8")),
        ("weekdays", []),
    ],
)
def test_a_bad_schedule_is_refused_at_its_field(field, typed):
    pace = "fixed" if field in ("times", "weekdays") else "length"
    good = {"pace": pace, "turn_length": "2 days", "weekdays": [0], "times": "20:00"}
    assert list(ScheduleForm(good | {field: typed}).errors) == [field]
