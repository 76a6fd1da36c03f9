"""Requests that are too many, too large or unreadable."""

from datetime import timedelta
from io import RawIOBase

import pytest
from django.urls import reverse

from campaign_site.notices.models import Notice
from campaign_site.players.models import Player
from tests.site.campaigns import Table, make_player

pytestmark = pytest.mark.django_db

MB = 2**20
PASSWORD = "a long march"


class Unread(RawIOBase):
    def read(self, size=-1):
        raise AssertionError("The body was read.")


def claim(client, address, size):
    kind = "multipart/form-data; boundary=b"
    said = {"CONTENT_LENGTH": str(size), "CONTENT_TYPE": kind, "wsgi.input": Unread()}
    return client.generic("POST", address, **said)


@pytest.mark.parametrize("address", ["/accounts/login/", "/briefings/upload/", "/api/x", "/none/"])
def test_a_strangers_large_request_is_refused_unread(client, address):
    client.handler.enforce_csrf_checks = True
    client.cookies["csrftoken"] = "c" * 32
    assert claim(client, address, 3 * MB).status_code == 413


def test_only_an_upload_from_an_account_may_be_large(client):
    client.force_login(player := make_player("Ann"))
    assert "2.5 MB" in claim(client, reverse("players:profile"), 3 * MB).text
    assert "64 MB" in claim(client, reverse("editor:upload"), 65 * MB).text
    with pytest.raises(AssertionError, match="was read"):
        claim(client, reverse("editor:upload"), 63 * MB)
    Player.objects.filter(pk=player.pk).update(is_guest=True)
    assert claim(client, reverse("editor:upload"), 3 * MB).status_code == 413


@pytest.mark.parametrize("charset", ["utf-7", "unicode_escape", "hex"])
def test_a_form_cannot_smuggle_half_a_character_in_another_charset(table, charset):
    body = b'--b\r\nContent-Disposition: form-data; name="text"\r\n\r\n+2AA-\\ud800\r\n--b--\r\n'
    kind = f"multipart/form-data; boundary=b; charset={charset}"
    response = table.france.client.generic("POST", table.url("press:notes"), body, kind)
    assert (response.status_code, "only UTF-8" in response.text) == (400, True)


def test_five_wrong_passwords_bar_the_right_one_for_five_minutes(client, clock):
    (player := make_player("Ann")).set_password(PASSWORD)
    player.save()

    def sign_in(password):
        said = {"login": player.email, "password": password}
        return client.post(reverse("account_login"), said).status_code == 302

    assert not any(sign_in(password) for password in [*"12345", PASSWORD])
    clock.shift(timedelta(minutes=5, seconds=1))
    assert sign_in(PASSWORD)


def test_twenty_may_sign_up_in_a_minute_from_one_address(client, clock):
    for number in range(21):
        client.cookies.clear()
        said = {"name": "Ann", "email": f"ann{number}@example.org", "password1": PASSWORD}
        response = client.post(reverse("account_signup"), said)
    assert (response.status_code, Player.objects.count()) == (429, 20)


def test_fifty_may_be_invited_in_a_day(clock):
    table, addresses = Table(start=False), " ".join(f"p{n}@example.org" for n in range(20))
    answers = [table.umpire.post("lobby:invite", addresses=addresses) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [302, 302, 429]
    assert Notice.objects.filter(kind="invitation").count() == 40
