"""A clock to move, and a stand-in for Discord on a loopback port."""

import json
from datetime import UTC, datetime, timedelta
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
import time_machine
from django.core import mail
from django.urls import reverse

from campaign_site.heralds import discord
from campaign_site.heralds.tasks import plan_reminders, post_news
from campaign_site.notices.groups import GROUPS
from campaign_site.notices.tasks import deliver

NOON = datetime(2027, 7, 1, 12, tzinfo=UTC)
TOKEN = "s3cret-T0ken_" * 5
WEBHOOK = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"


@pytest.fixture
def at(db):
    """Moves to so many hours after NOON."""
    with time_machine.travel(NOON, tick=False) as traveller:
        yield lambda hours: traveller.move_to(NOON + timedelta(hours=hours))


def fresh_mail(person):
    mail.outbox.clear()
    plan_reminders()
    deliver()
    return [each for each in mail.outbox if each.to == [person.player.email]]


def prefer(person, **choices):
    usual = dict.fromkeys(GROUPS, "now") | {"lead_hours": 12, "digest_hour": 8}
    return person.client.post(reverse("heralds:preferences"), usual | choices)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, body))
        status, headers, said = self.server.answers.pop(0) if self.server.answers else (200, {}, {})
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(said).encode())

    def log_message(self, *_):
        pass


class Channel(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.requests, self.answers = [], []

    def hears(self):
        self.requests.clear()
        post_news()
        return [body["content"] for _, body in self.requests]


@pytest.fixture
def channel(monkeypatch):
    with Channel() as server:
        monkeypatch.setattr(discord, "connect", lambda: HTTPConnection(*server.server_address))
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()
