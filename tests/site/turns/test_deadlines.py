from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from icalendar import Calendar

from campaign_site.calendars.models import Feed
from campaign_site.campaigns.models import Campaign
from campaign_site.turns.tasks import sweep
from tests.site.campaigns import Table, make_player
from tests.site.clocks import MONDAY, run_out
from tests.site.umpiring import log_of, mail_to, rule

pytestmark = pytest.mark.usefixtures("clock")

DAY = timedelta(days=1)
THURSDAY = MONDAY + timedelta(days=3, hours=7)
CLUB = {"pace": "fixed", "weekdays": [0, 3], "times": "20:00", "zone": "Europe/Berlin"}


def test_one_form_founds_a_campaign_with_fixed_times(client):
    client.force_login(make_player("Founder"))
    form = {"name": "Club", "briefing": "europe-1805", "holidays": "7 Jan 2027"} | CLUB
    page = client.post(reverse("lobby:new"), form, follow=True)
    assert "Mon and Thu at 20:00, Berlin time" in page.text
    campaign = Campaign.objects.get()
    client.post(reverse("lobby:start", args=[campaign.slug]))
    assert campaign.turns.get().due == THURSDAY + 4 * DAY


def test_a_new_schedule_is_logged_mailed_and_kept_through_early_closings(clock):
    table = Table()
    rule(table.umpire, "schedule", **CLUB)
    assert table.turn.due == THURSDAY
    assert "Mon and Thu at 20:00" in log_of(table.france)
    letter = mail_to(table.france)[-1]
    assert "before: Wed 6 Jan, 12:00 UTC. After: Thu 7 Jan, 19:00 UTC" in letter
    assert "Fair is fair" in letter
    for person in table.people.values():
        person.ready()
    sweep()
    assert (table.turn.number, table.turn.due) == (2, THURSDAY + 4 * DAY)
    assert (THURSDAY + 7 * DAY).isoformat() in table.france.read("cover:clock")
    run_out(clock, table, "france")
    assert (table.turn.number, table.turn.due) == (3, THURSDAY + 7 * DAY)


def test_a_new_schedule_never_shortens_the_open_turn():
    table = Table(founder_plays="france")
    rule(table.umpire, "schedule", turn_length="5 minutes")
    assert table.turn.due == MONDAY + 2 * DAY
    rule(table.umpire, "schedule", holidays="6 Jan 2027 to 7 Jan 2027")
    assert table.turn.due == MONDAY + 4 * DAY
    rule(table.umpire, "schedule", pace="none")
    assert table.turn.due is None
    rule(table.umpire, "schedule", pace="length", turn_length="1 hour")
    assert table.turn.due == MONDAY + DAY / 24


def test_the_schedule_can_be_changed_before_the_start():
    table = Table(start=False)
    rule(table.umpire, "schedule", **CLUB)
    assert table.turn.deadline is None
    table.umpire.post("lobby:start")
    assert table.turn.due == THURSDAY


def test_an_undo_takes_back_no_time_that_was_promised():
    table = Table()
    table.close()
    rule(table.umpire, "extend", amount=5, unit="days")
    rule(table.umpire, "undo")
    assert (table.turn.number, table.turn.due) == (1, MONDAY + 7 * DAY)


def subscribe(person):
    person.client.post(reverse("calendars:manage"))
    return Feed.objects.get(player=person.player).link


def events(link):
    return Calendar.from_ical(Client().get(link).content).events


def test_a_feed_updates_one_event_as_its_deadline_moves():
    table, _ = Table(), Table(name="Another's")
    link = subscribe(table.france)
    [first] = events(link)
    assert (first.start, first["summary"]) == (MONDAY + 2 * DAY, "Test campaign: turn 1 closes")
    table.russia.ready()
    assert events(link) == [first]
    rule(table.umpire, "extend", amount=1, unit="days")
    [moved] = events(link)
    rule(table.umpire, "pause")
    assert events(link) == []
    table.close()
    assert events(link)[0]["uid"] != first["uid"]
    rule(table.umpire, "undo")
    [restored] = events(link)
    assert moved.start == MONDAY + 3 * DAY and first["uid"] == moved["uid"] == restored["uid"]
    assert first["sequence"] < moved["sequence"] < restored["sequence"]


def test_a_feed_keeps_names_as_text_in_folded_lines():
    name = "Ä, b; c\\d\r\nEND:VEVENT\x07" + "é" * 50
    link = subscribe(Table(name=name).france)
    response = Client().get(link)
    lines = response.content.split(b"\r\n")
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    assert lines.count(b"END:VEVENT") == 1 and b"DTSTART:20270106T120000Z" in lines
    assert all(len(line) <= 75 and (line.decode() or "end").isprintable() for line in lines)
    assert rb"b\; c\\d" in response.content
    assert events(link)[0]["summary"] == f"Ä, b; c\\d END:VEVENT {'é' * 50}: turn 1 closes"


def test_an_empty_feed_is_still_a_calendar_and_an_address_can_be_revoked():
    person = Table(turn_length=None).france
    old = subscribe(person)
    assert Calendar.from_ical(Client().get(old).content).subcomponents and not events(old)
    new = subscribe(person)
    assert [Client().get(link).status_code for link in (old, new)] == [404, 200]
    person.client.post(reverse("calendars:manage"), {"revoke": ""})
    assert Client().get(new).status_code == 404
