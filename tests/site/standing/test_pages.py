"""The home page, profiles and leaderboards."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.sitting import locked
from campaign_site.lobby.mine import campaigns_of
from campaign_site.players.models import Player
from campaign_site.standing.models import Standing
from campaign_site.states.models import Seat
from campaign_site.turns import clock
from tests.site.campaigns import Table
from tests.site.queries import counted
from tests.site.standing.endings import change_state, finish, play_turn, short_table

pytestmark = pytest.mark.django_db


def profile(reader, person):
    response = reader.client.get(reverse("standing:profile", args=[person.player.pk]))
    assert response.status_code == 200
    return response.text


def test_home_puts_first_what_waits_for_orders_in_as_many_queries_for_ten_as_for_one():
    me = Table(name="late", turn_length=timedelta(days=9)).france

    def joined(name, seat=None, **options):
        table = Table(name=name, **options)
        Seat.objects.filter(pk=table.seat("france").pk).update(player=me.player, **seat or {})
        table.france.client = me.client
        return table

    with counted() as for_one:
        me.client.get("/")
    over = joined("over")
    for person in (over.austria, over.russia):
        person.post("play:resign")
    joined("resigned").france.post("play:resign")
    change_state(joined("out"), "france", out=True)
    joined("away", {"bot": "caretaker", "away_until": timezone.now() + timedelta(days=9)})
    with locked(joined("paused", turn_length=timedelta(hours=1)).campaign.slug) as sitting:
        clock.pause(sitting)
    joined("gathering", start=False)
    joined("ready", turn_length=timedelta(hours=1)).france.ready()
    joined("absent", {"bot": "caretaker", "missed": 2}, turn_length=timedelta(days=5))
    joined("soon")
    assert [(row.campaign.name, row.lot.name.lower()) for row in campaigns_of(me.player)] == [
        ("soon", "orders"),
        ("absent", "absent"),
        ("late", "orders"),
        *((x, x) for x in ("ready", "gathering", "paused", "away", "out", "resigned", "over")),
    ]
    with counted() as for_ten:
        page = me.client.get("/").text
    assert page.count("Your orders") == 3
    assert len(for_ten) == len(for_one)


def test_the_record_counts_turns_kept_and_is_not_hurt_by_being_out():
    play_turn(table := Table())
    play_turn(table, silent=["austria"])
    change_state(table, "russia", out=True)
    play_turn(table, silent=["russia"])
    assert "2 of 3 turns" in profile(table.france, table.austria)
    assert "66%" in profile(table.france, table.austria)
    assert "2 of 2 turns" in profile(table.france, table.russia)


def test_an_anonymous_campaign_leaves_no_trace_until_it_ends():
    table = short_table(4, start=False)
    reader = table.stranger()

    def public():
        boards = [reverse("standing:leaderboard", args=[t]) for t in ("rating", "glory")]
        profiles = [profile(reader, person) for person in table.people.values()]
        return profiles + [reader.client.get(url).text for url in boards]

    before = public()
    Campaign.objects.update(anonymous=True)
    table.umpire.post("lobby:start")
    play_turn(table, silent=["austria"])
    table.russia.post("play:resign")
    play_turn(table)
    assert table.turn.number == 3
    assert public() == before
    finish(table)
    assert all(now != then for now, then in zip(public(), before, strict=True))
    assert "3 of 4 turns" in profile(reader, table.austria)


def test_a_private_campaign_is_named_only_to_those_in_it():
    finish(table := short_table())
    assert "Test campaign" in profile(table.austria, table.france)
    page = profile(table.stranger(), table.france)
    assert "A private campaign" in page
    assert "Test campaign" not in page
    assert table.campaign.slug not in page
    assert table.france.player.email not in page


def test_standing_is_for_those_with_an_account(table):
    guest = Player.without_password(name="Guest", is_guest=True)
    (as_guest := Client()).force_login(guest)
    for url in ("/leaderboards/", f"/players/{table.france.player.pk}/"):
        assert [client.get(url).status_code for client in (Client(), as_guest)] == [302, 302]
    for url in (f"/players/{guest.pk}/", f"/players/{10**30}/", "/leaderboards/mu/"):
        assert table.france.client.get(url).status_code == 404


def test_leaderboards_are_paged_and_ties_share_a_place_across_pages(table):
    players = Player.objects.bulk_create(Player(name=f"<{n}>") for n in range(119))
    Standing.objects.bulk_create(
        Standing(player=player, mu=25, sigma=8, rating=2000 - n // 3, glory=n == 7)
        for n, player in enumerate([*players, table.france.player])
    )

    def places(url):
        page = table.france.client.get(url).text
        return [int(n) for n in re.findall(r'>(\d+)</td>\s*<th scope="row">', page)], page

    with counted() as queries:
        second, page = places("/leaderboards/?page=2")
    assert (len(second), second[:5], len(queries)) == (50, [49, 52, 52, 52, 55], 6)
    assert "Your place is 118 of 120" in page
    assert "&lt;50&gt;" in page
    assert places("/leaderboards/glory/")[0] == [1]
    assert places("/leaderboards/?page=x")[0][:4] == [1, 1, 1, 4]
