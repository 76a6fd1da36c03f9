"""Names stay text beyond the pages, and a briefing's text is stored or refused, never a fault."""

import json
import os
from email import message_from_bytes, policy
from functools import reduce
from operator import getitem
from random import Random

import msgspec
import pytest
from django.core.cache import cache
from icalendar import Calendar

from campaign_site.calendars.feeds import feed_of
from campaign_site.notices.letters import Letter
from campaign_site.notices.wrapping import wrap
from tests.rules.test_records import places
from tests.site.access.stage import HOSTILE, MARK, briefing
from tests.site.campaigns import Table, road_briefing
from tests.site.editor.desk import Desk, file_of

pytestmark = pytest.mark.django_db

LINES = "a\r\nBcc: b@example.org\u2028END:VEVENT\x0b;,\\"


def as_received(message):
    return message_from_bytes(message.message().as_bytes(), policy=policy.default)


@pytest.mark.parametrize(
    ("name", "subject"),
    [
        (LINES, "a Bcc: b@example.org END:VEVENT ;,\\"),
        ("=?utf-8?q?a=0D=0ABcc:_b?=", "= ?utf-8?q?a=0D=0ABcc:_b?="),
        ("Wien\x01\u202eabc é", "Wien abc é"),
    ],
)
def test_a_subject_is_one_line_of_text(name, subject):
    received = as_received(wrap([Letter(name, "Text")], "a@example.org", None, is_digest=False))
    assert (received["Subject"], received["Bcc"]) == (subject, None)


def test_a_mail_server_is_sent_seven_bits(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    letter = Letter("Württemberg", "Württemberg", "<p>Württemberg</p>")
    message = wrap([letter], "a@example.org", None, is_digest=False)
    assert message.message().as_bytes().isascii()
    assert as_received(message).get_body(["plain"]).get_content() == "Württemberg\n"


def test_a_calendar_has_one_event_whatever_the_campaign_is_called():
    table = Table(name=LINES + MARK)
    (event,) = Calendar.from_ical(feed_of(table.france.player)).events
    assert event["summary"] == f"a Bcc: b@example.org\u2028END:VEVENT ;,\\{MARK}: turn 1 closes"


JUNK = [None, "", "a\0b", "\ud800", LINES, HOSTILE, "x" * 80, "a/b?c#d", -1, 10**30, 1e308, [], {}]


def test_a_damaged_briefing_is_refused_or_can_be_played():
    rng, desk, answers = Random(0), Desk(), set()
    text = msgspec.json.encode(road_briefing(**briefing({})))
    for _ in range(int(os.environ.get("REGENCY_JUNK_TRIES", "4")) * 10):
        damaged = json.loads(text)
        *path, key = rng.choice(list(places(damaged)))
        was, junk = reduce(getitem, path, damaged)[key], rng.choice(JUNK)
        reduce(getitem, path, damaged)[key] = junk
        said = json.dumps(damaged)
        if key == "id":
            said = said.replace(json.dumps(was), json.dumps(junk))
        cache.clear()
        answers.add(status := desk.create("upload", file_of(said)).status_code)
        if status == 302:
            assert desk.get("overview").status_code == 200
            if desk.draft.is_sound:
                table = Table(desk.briefing)
                assert all(person.read("play:game") for person in table.people.values())
            desk.draft.delete()
    assert answers == {302, 422}
