"""The account pages are our templates over allauth's views, so each form is sent as drawn."""

import re
from html.parser import HTMLParser

import pytest
from django.core import mail
from django.urls import reverse

from campaign_site.notices.tasks import deliver
from campaign_site.players.models import Player

pytestmark = pytest.mark.django_db
PASSWORD = "bravest-of-the-brave"


class Forms(HTMLParser):
    """By each button's words, the fields that pressing it would send."""

    def __init__(self, html):
        super().__init__()
        self.sends, self.fields, self.button = {}, {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        field = {given["name"]: given.get("value", "")} if "name" in given else {}
        if tag == "form":
            self.fields = {}
        elif tag == "input":
            self.fields |= field
        elif tag == "button":
            self.button = field

    def handle_data(self, words):
        if self.button is not None:
            self.sends[words], self.button = self.fields | self.button, None


def press(client, page, button, **typed):
    fields = Forms(page.text).sends[button]
    assert typed.keys() <= fields.keys()
    return client.post(page.request["PATH_INFO"], fields | typed, follow=True)


def follow_mail(client):
    deliver()
    return client.get(
        re.search(r"http://[^/]+(/accounts/\S+)", mail.outbox[-1].body)[1], follow=True
    )


def sign_up(client):
    page = client.get(reverse("account_signup"))
    press(client, page, "Sign up", name="Ney", email="ney@example.org", password1=PASSWORD)


def test_an_address_is_confirmed_and_then_changed(client):
    sign_up(client)
    press(client, follow_mail(client), "Confirm it")
    page = client.get(reverse("account_email"))
    page = press(client, page, "Use this address instead", email="wrong@example.org")
    page = press(client, page, "Keep the old address")
    assert "not yet confirmed" not in page.text
    press(client, page, "Use this address instead", email="michel@example.org")
    press(client, follow_mail(client), "Confirm it")
    assert Player.objects.get().email == "michel@example.org"


def test_a_forgotten_password_is_reset_by_a_link_that_works_once(client):
    sign_up(client)
    press(client, client.get(reverse("account_logout")), "Sign out")
    page = client.get(reverse("account_reset_password"))
    press(client, page, "Mail me the link", email="ney@example.org")
    new = "prince-of-the-moskva"
    press(client, follow_mail(client), "Save the password", password1=new, password2=new)
    assert "has been used" in follow_mail(client).text
    page = client.get(reverse("account_login"))
    page = press(client, page, "Sign in", login="ney@example.org", password=new)
    assert "Your campaigns" in page.text


def test_a_code_signs_in_and_keeps_the_way_on(client):
    sign_up(client)
    client.logout()
    page = client.get(reverse("account_request_login_code"), {"next": "/arena/"})
    page = press(client, page, "Mail me a code", email="ney@example.org")
    deliver()
    code = re.search(r"^[A-Z0-9-]{6,}$", mail.outbox[-1].body, re.MULTILINE)[0]
    assert press(client, page, "Sign in", code=code).request["PATH_INFO"] == "/arena/"
