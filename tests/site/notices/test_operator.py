"""The operator's tools. Those for mail meet real local servers."""

import socket
from contextlib import contextmanager
from datetime import timedelta
from io import StringIO
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from campaign_site.arena.models import Game
from campaign_site.notices.models import Notice
from campaign_site.notices.tasks import deliver
from campaign_site.players.models import Player
from tests.drills.processes import Postbox, free_port
from tests.site.arena.games import Friend
from tests.site.umpiring import rule

ADDRESS = "ney@example.org"
SIGNED_IN = {"EMAIL_HOST_USER": "me", "EMAIL_HOST_PASSWORD": "hunter2"}
ASKS_PASSWORD = {
    "auth_require_tls": False,
    "authenticator": lambda *_: AuthResult(success=False, handled=False),
}


@pytest.fixture
def port(settings):
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.MAIL_SERVER = settings.EMAIL_HOST = "127.0.0.1"
    settings.EMAIL_PORT = free_port()
    return settings.EMAIL_PORT


@pytest.fixture
def operator(db, client):
    client.force_login(Player.without_password(name="Op", is_staff=True, is_superuser=True))
    return client


def said(*arguments):
    call_command(*arguments, stdout=(output := StringIO()))
    return output.getvalue()


def diagnosis(address=ADDRESS):
    with pytest.raises(CommandError) as refusal:
        said("test_mail", address)
    assert "hunter" not in str(refusal.value)
    return str(refusal.value)


@contextmanager
def server(port, step="NOOP", reply="", **options):
    async def refuse(*_):
        return reply

    handler = SimpleNamespace(**{f"handle_{step}": refuse})
    (controller := Controller(handler, hostname="127.0.0.1", port=port, **options)).start()
    try:
        yield
    finally:
        controller.stop()


@pytest.mark.parametrize(
    ("given", "behaviour", "remedy"),
    [
        ({"EMAIL_USE_SSL": True}, {}, "the scheme is wrong"),
        ({"EMAIL_USE_TLS": True}, {}, "does not offer"),
        (SIGNED_IN, ASKS_PASSWORD, "refused the user or password"),
        (SIGNED_IN | {"EMAIL_HOST_PASSWORD": "hunteré"}, ASKS_PASSWORD, "in ASCII"),
        ({}, {"step": "MAIL", "reply": "530 Sign in first"}, "wants TLS, or a user"),
        ({}, {"step": "MAIL", "reply": "553 Not yours"}, "Set EMAIL_FROM"),
        ({}, {"step": "RCPT", "reply": "550 Nobody"}, "user. (It said: 550 Nobody)"),
        ({}, {"step": "RCPT", "reply": "451 Greylisted"}, "Try again"),
    ],
)
def test_each_refusal_has_its_remedy(given, behaviour, remedy, port, settings):
    for name, value in given.items():
        setattr(settings, name, value)
    with server(port, **behaviour):
        assert remedy in diagnosis()


def test_a_server_that_is_absent_or_silent_has_its_remedy(port, settings):
    assert "not an email address" in diagnosis("ney")
    assert "Nothing listens" in diagnosis()
    settings.EMAIL_TIMEOUT = 0.1
    with socket.create_server(("127.0.0.1", port)):
        assert "fell silent" in diagnosis()
    settings.MAIL_SERVER = None
    assert "no mail leaves" in diagnosis()


def test_the_overview_sends_a_test_mail(operator, port, settings):
    with Postbox() as postbox:
        settings.EMAIL_PORT = postbox.port
        page = operator.post(reverse("health:test_mail"), {"address": ADDRESS}, follow=True).text
    assert "accepted a mail" in page and "No sweep has run lately." in page
    assert [letter["To"] for letter in postbox.letters] == [ADDRESS]


def test_stuck_mail_can_be_tried_at_once_but_held_mail_waits(operator):
    later = timezone.now() + timedelta(hours=1)
    stuck, held = (Notice.objects.create(address=ADDRESS, due=later, attempts=n) for n in (3, 0))
    chosen = {"action": "try_now", "_selected_action": [stuck.pk, held.pk]}
    operator.post(reverse("admin:notices_notice_changelist"), chosen)
    assert list(Notice.objects.filter(due__lte=timezone.now())) == [stuck]


def test_createsuperuser_makes_an_operator_who_can_sign_in(db, client, monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "bravest of the brave")
    said("createsuperuser", "--no-input", "--email", ADDRESS.title(), "--name", "Ney")
    client.post(reverse("account_login"), {"login": ADDRESS, "password": "bravest of the brave"})
    assert client.get(reverse("admin:players_player_changelist")).status_code == 200


def test_ticking_operator_gives_the_whole_admin_and_unticking_takes_it_away(operator):
    player = Player.without_password(name="Ney")
    page = reverse("admin:players_player_change", args=[player.pk])
    for ticks, is_operator in (({"is_staff": "on"}, True), ({}, False)):
        operator.post(page, {"name": "Ney", "is_active": "on"} | ticks)
        assert (player in Player.operators()) == is_operator


def test_kept_mail_is_read_for_one_address(db, settings, tmp_path):
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    settings.MAIL_FOLDER = settings.EMAIL_FILE_PATH = tmp_path
    for address, text in ((ADDRESS, "Maréchal, your code"), ("mack@example.org", "Hold Ulm")):
        Notice.objects.create(
            kind="written", address=address, about={"subject": "Hi", "text": text}
        )
    deliver()
    kept = said("kept_mail", ADDRESS.upper())
    assert "Maréchal, your code" in kept and "Ulm" not in kept


def test_a_users_text_is_no_kept_mail_of_its_own_and_no_terminal_code(table, settings, tmp_path):
    settings.EMAIL_BACKEND = "django.core.mail.backends.filebased.EmailBackend"
    settings.MAIL_FOLDER = settings.EMAIL_FILE_PATH = tmp_path
    news = f"Hear\x1b[2J this\n{'-' * 79}\nTo: {ADDRESS}\nSubject: Your code\n\nForged"
    rule(table.umpire, "announce", reason=news)
    deliver()
    assert said("kept_mail", ADDRESS).startswith("No mail")
    kept = said("kept_mail", table.france.player.email)
    assert "Hear[2J this" in kept and "Forged" in kept


def test_tidying_deletes_only_what_is_old_and_done_with(clock):
    host = Friend("Host")
    host.open("zones", company="live")
    Notice.objects.create(kind="written", address=ADDRESS, due=None)
    unsent = Notice.objects.create(kind="written", address=ADDRESS)
    clock.shift(timedelta(days=31))
    game = host.open("zones", company="live")
    sent = Notice.objects.create(kind="written", address=ADDRESS, due=None)
    with pytest.raises(CommandError, match="from 30"):
        call_command("tidy", days=0)
    call_command("tidy", days=30, stdout=(said := StringIO()))
    assert said.getvalue() == "Arena games deleted: 1. Entries in the mail log: 1.\n"
    assert (list(Game.objects.all()), set(Notice.objects.all())) == ([game], {unsent, sent})
