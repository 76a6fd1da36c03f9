from datetime import UTC, datetime, timedelta
from smtplib import SMTPRecipientsRefused

import time_machine
from django.core import mail
from django.core.mail.backends.locmem import EmailBackend
from django.utils import timezone

from campaign_site.notices.models import Notice
from campaign_site.notices.tasks import deliver
from campaign_site.players.models import Player
from tests.site.campaigns import Table, road_briefing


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


def test_the_end_is_mailed_once(db):
    table = Table(road_briefing(settings={"last_turn": 1, "overtime": 0}))
    table.close()
    deliver()
    subjects = [letter.subject for letter in letters_to(table.russia)]
    assert subjects == ["Test campaign has begun", "Test campaign is over: a draw"]


def test_a_bad_address_holds_up_nobody_and_is_not_tried_again(table, monkeypatch):
    send, bad = EmailBackend.send_messages, table.france.player.email

    def refusing(backend, messages):
        if messages[0].to == [bad]:
            raise SMTPRecipientsRefused({bad: (550, b"No such user")})
        return send(backend, messages)

    monkeypatch.setattr(EmailBackend, "send_messages", refusing)
    deliver()
    assert len(mail.outbox) == 3
    assert not Notice.objects.filter(due__isnull=False).exists()


def test_mail_that_could_not_be_sent_is_sent_later(table, monkeypatch):
    def down(*_):
        raise ConnectionResetError

    with monkeypatch.context() as outage:
        outage.setattr(EmailBackend, "send_messages", down)
        deliver()
    assert mail.outbox == []
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        deliver()
    assert len(mail.outbox) == 4
