"""Whatever goes wrong, the page is the site's own, says what happened and leads somewhere."""

import re

import pytest
from django.test import Client

from campaign_site.rulebook import views

pytestmark = pytest.mark.django_db


def told(response):
    assert re.search(r'<a class="button" href="/">', response.text)
    return response.status_code, re.search("<h1>(.*?)</h1>", response.text)[1]


def test_a_request_that_cannot_be_served(client):
    assert told(client.get("/", headers={"Host": "elsewhere.example"})) == (
        400,
        "That could not be read",
    )
    assert told(client.get("/nowhere/")) == (404, "Off the map")
    assert told(client.post("/", b"x" * 3 * 2**20, "text/plain")) == (413, "Not done")
    strict = Client(enforce_csrf_checks=True)
    assert told(strict.post("/play-now/")) == (403, "That form has expired")


def test_a_forms_address_opened_as_a_page_leads_back_to_its_campaign(table):
    response = table.france.get("play:give")
    assert told(response) == (405, "That needs a button")
    assert response["Allow"] == "POST"
    assert f'href="{table.url("play:game")}"' in response.text


def test_a_fault_does_not_tell_a_player_to_sign_in(table, monkeypatch):
    monkeypatch.delattr(views, "opened_at")
    table.france.client.raise_request_exception = False
    response = table.france.get("rulebook:campaign")
    assert told(response) == (500, "Something broke")
    assert "Sign in" not in response.text
