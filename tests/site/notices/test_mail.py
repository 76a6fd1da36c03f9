import socket
from datetime import UTC, datetime, timedelta
from email import message_from_bytes
from email.policy import default
from io import BytesIO

import pytest
import time_machine
from aiosmtpd.controller import Controller
from django.core import mail
from django.test import Client
from django.utils import timezone
from PIL import Image

from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue
from campaign_site.notices.tasks import deliver
from campaign_site.players.models import Player
from tests.site.campaigns import Table, road_briefing
from tests.site.court.courts import court_table, give


def letters_to(person):
    deliver()
    return [message for message in mail.outbox if message.to == [person.player.email]]


@time_machine.travel(datetime(2027, 7, 1, 12, tzinfo=UTC), tick=False)
def test_the_turn_mail_has_my_news_my_deadline_and_a_link(db):
    table = Table()
    Player.objects.filter(pk=table.france.player.pk).update(time_zone="Europe/Paris")
    table.france.march("guard", "ulm")
    table.close()
    _, letter = letters_to(table.france)
    assert letter.subject == "Test campaign: turn 1 has closed"
    for body in (letter.body, letter.alternatives[0].content):
        assert "Guard attacked Ulm from Baden" in body
        assert "Turn 2 closes on Sat 3 Jul, 14:00 CEST" in body
        assert f"http://127.0.0.1:8000{table.url('play:report', 1)}" in body


def test_the_turn_mail_tells_its_reader_alone_what_waits_for_an_answer(db):
    court = court_table()
    give(court.russia, "insult", target="france")
    court.close()
    letter = letters_to(court.france)[-1]
    for body in (letter.body, letter.alternatives[0].content):
        assert "Russia has insulted you" in body
        assert "Silence means: Swallow it." in body
        assert f"http://127.0.0.1:8000{court.url('court:hall')}#" in body
    assert "Swallow it" not in letters_to(court.austria)[-1].body


def test_the_end_is_mailed_once(db):
    table = Table(road_briefing(settings={"last_turn": 1, "overtime": 0}))
    table.close()
    deliver()
    subjects = [letter.subject for letter in letters_to(table.russia)]
    assert subjects == ["Test campaign has begun", "Test campaign is over: a draw"]


class PostOffice:
    """An SMTP server that answers each mailbox as its name says."""

    def __init__(self):
        self.received = []

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("rcpt"):
            return f"{address[4:7]} Refused"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        [address] = envelope.rcpt_tos
        if address.startswith("data"):
            return f"{address[4:7]} Refused"
        if address.startswith("hangup"):
            server.transport.close()
        else:
            self.received.append(envelope.content)
        return "250 OK"

    def mails_to(self, address):
        mails = (message_from_bytes(raw, policy=default) for raw in self.received)
        return [each for each in mails if each["To"] == address]


@pytest.fixture
def office(settings):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port
    office = PostOffice()
    office.server = Controller(office, hostname="127.0.0.1", port=port)
    yield office
    office.server.stop(no_assert=True)


def written(address):
    return Notice(kind="written", address=address, about={"subject": "Hello", "text": "Hello"})


def test_bad_addresses_hold_up_nobody_and_only_passing_faults_are_retried(db, office):
    final = ["rcpt550@example.org", "data554@example.org", "zoë@example.org", "a b@@", "a@\n.org"]
    passing = [
        f"{box}@example.org" for box in ("rcpt450", "rcpt421", "rcpt530", "data451", "hangup")
    ]
    office.server.start()
    queue(written(address) for address in [*final, *passing, "good@example.org"])
    deliver()
    assert len(office.received) == len(office.mails_to("good@example.org")) == 1
    assert {n.address for n in Notice.objects.filter(due__isnull=False)} == set(passing)
    Notice.objects.filter(due__isnull=False).update(address="later@example.org")
    with time_machine.travel(timezone.now() + timedelta(minutes=3)):
        deliver()
    assert len(office.mails_to("later@example.org")) == len(passing)


def test_after_an_outage_each_player_gets_one_mail(table, office):
    for _ in range(4):
        table.close()
    queue([Notice(kind="relieved", player=table.france.player, about={"campaign": "Another"})])
    deliver()
    assert not Notice.objects.filter(attempts__gt=0).exists()
    office.server.start()
    with time_machine.travel(timezone.now() + timedelta(hours=3)):
        deliver()
    [one] = office.mails_to(table.france.player.email)
    text = one.get_body(["plain"]).get_content()
    assert "turns 1 to 4 have closed" in text and "Another: your seat" in text
    assert all(table.url("play:report", turn) in text for turn in (1, 2, 3, 4))


def test_the_map_and_one_click_headers_survive_the_wire(table, office, settings):
    settings.SITE_URL = "https://regency.a-club-with-a-long-name.example.org"
    office.server.start()
    table.close()
    deliver()
    _, turn = office.mails_to(table.france.player.email)
    assert turn.get_content_type() == "multipart/related"
    assert turn.get_param("type") == "multipart/alternative"
    [picture] = [part for part in turn.walk() if part.get_content_type() == "image/png"]
    assert Image.open(BytesIO(picture.get_content())).size == (840, 600)
    assert f'src="cid:{picture["Content-ID"][1:-1]}"' in turn.get_body(["html"]).get_content()
    assert turn["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link = dict(turn.raw_items())["List-Unsubscribe"].strip()
    assert link.startswith(f"<{settings.SITE_URL}/") and link.endswith(">") and " " not in link

    path, provider = link[1:-1].removeprefix(settings.SITE_URL), Client(enforce_csrf_checks=True)
    assert provider.get(path).status_code == 200
    assert provider.post(path[:-2] + "/").status_code == 404
    table.close()
    deliver()
    assert len(office.mails_to(table.france.player.email)) == 3
    assert provider.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    table.close()
    deliver()
    assert len(office.mails_to(table.france.player.email)) == 3
    assert len(office.mails_to(table.russia.player.email)) == 4


def test_a_stranger_can_opt_out_but_still_gets_account_mail(db, client):
    about = {"campaign": Table(start=False).campaign.pk, "host": "Ann"}

    def invite(address):
        mail.outbox.clear()
        queue([Notice(kind="invitation", address=address, about=about), written(address)])
        deliver()
        return [each.extra_headers.get("List-Unsubscribe") for each in mail.outbox]

    account, link = invite("bob@example.org")
    assert account is None
    client.post(link[1:-1])
    assert invite("Bob@Example.org") == [None]
    client.post(link[1:-1], {"resume": ""})
    assert invite("bob@example.org") == [None, link]
