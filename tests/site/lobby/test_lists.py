"""The front page has the head of each list, and leads to the rest."""

import html
import re

import pytest

from campaign_site.arena.models import Company
from campaign_site.arena.seating import open_game
from campaign_site.players.models import Player
from tests.site.campaigns import Table, make_player
from tests.site.crowds import crowd

pytestmark = pytest.mark.django_db


def cards(page):
    return re.findall(r'<li class="card">\s*<a href="(.*?)"', page.text)


def test_every_row_of_a_long_list_is_reached_once(client):
    client.force_login(regular := make_player("Regular"))
    open_game(regular, "standoff", Company.LEISURE, 2, {})
    crowd(regular, players=60, campaigns=600, own=40)
    home = client.get("/")
    assert len(cards(home)) == 10 + 5 + 5
    assert "More of your games" in home.text
    found = {}
    for name in re.findall(r'href="\?list=(\w+)"', home.text):
        found[name], query = [], f"?list={name}"
        while query:
            page = client.get(f"/{query}")
            found[name] += cards(page)
            following = re.search(r'rel="next" href="(.*?)"', page.text)
            query = following and html.unescape(following[1])
    # Of the 31 that want a substitute and the 31 that are open, two each are their own.
    assert {name: len(set(rows)) for name, rows in found.items()} == {
        "mine": 40,
        "vacancies": 29,
        "listed": 29,
    }
    assert sum(map(len, found.values())) == 40 + 29 + 29
    assert cards(home) == found["mine"][:10] + found["vacancies"][:5] + found["listed"][:5]


def test_short_lists_lead_nowhere_and_a_guest_sees_no_invitation():
    listed = Table(humans=["france"], start=False, listed=True)
    reader = Table().france
    page = reader.client.get("/").text
    assert "2 open seats" in page
    assert "?list=" not in page
    assert reader.client.get("/?list=players").status_code == 404
    Player.objects.filter(pk=reader.player.pk).update(is_guest=True)
    assert listed.campaign.invitation not in reader.client.get("/").text
    for name in ("listed", "vacancies"):
        assert reader.client.get(f"/?list={name}").status_code == 404
