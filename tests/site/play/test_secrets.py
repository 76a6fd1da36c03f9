"""Changing what a player may not know changes nothing that they are sent."""

import pytest
from django.core import mail
from django.test import Client
from django.urls import reverse

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Turn
from campaign_site.notices.tasks import deliver
from campaign_site.orders.models import Order
from campaign_site.players.models import Player
from tests.site.campaigns import ROAD, Person, Table
from tests.site.hiding import HIDDEN, NOISE, PAGES, change_legion


def everything_sent_to(person):
    responses = [person.get(f"play:{page}") for page in PAGES]
    responses += [person.get("play:canton", id=canton) for canton in ROAD]
    for legion in ("guard", "cossacks", "none"):
        responses += person.menus(legion=legion)
    responses += person.menus()
    responses += [person.get("play:pulse", headers={"HX-Request": "true"})]
    responses += [person.client.get("/")]
    for legion in ("guard", "cossacks", "grenadiers", "none"):
        order = f'{{"order": "march", "legion": "{legion}", "path": ["metz"]}}'
        responses.append(person.post("play:give", order=order, htmx=True))
    sent = [(r.status_code, sorted(r.headers), NOISE.sub(r"\1", r.text)) for r in responses]
    deliver()
    letters = [m for m in mail.outbox if m.to == [person.player.email]]
    return sent + [(m.subject, m.body, m.alternatives) for m in letters]


def two_turns_for_france(table, meddle):
    with table.supposing():
        mail.outbox.clear()
        meddle(table)
        sent = everything_sent_to(table.france)
        table.close()
        sent += everything_sent_to(table.france)
    return sent


@pytest.mark.parametrize("fact", HIDDEN)
def test_a_hidden_fact_leaves_a_rivals_pages_fragments_and_mail_identical(table, fact):
    plain = two_turns_for_france(table, lambda table: None)
    assert any("turn 1 has closed" in str(each[0]) for each in plain)
    assert two_turns_for_france(table, HIDDEN[fact]) == plain


def test_the_comparison_notices_a_fact_that_is_in_sight(table):
    plain = two_turns_for_france(table, lambda table: None)
    assert two_turns_for_france(table, change_legion("hussars", men=3_000)) != plain


@pytest.mark.parametrize("page", PAGES)
def test_to_a_stranger_a_campaign_is_not_there(table, page):
    assert table.stranger().get(f"play:{page}").status_code == 404
    assert table.france.get(f"play:{page}").status_code == 200
    assert Person(table, Table().umpire.player).get(f"play:{page}").status_code == 404
    assert Client().get(table.url(f"play:{page}")).url.startswith(reverse("account_login"))


@pytest.mark.parametrize("founder_plays", [None, "france"])
def test_no_url_reads_or_orders_another_seat(db, founder_plays):
    table = Table(founder_plays=founder_plays)
    russia = {"as": table.seat("russia").pk}
    order = '{"order": "march", "legion": "cossacks", "path": ["lviv"]}'
    for page in PAGES:
        assert table.france.get(f"play:{page}", **russia).status_code == 403
    for action in ("give", "clear", "swap", "ready", "reply", "resign"):
        assert (
            table.france.post(f"play:{action}", query=russia, order=order, slot=1).status_code
            == 403
        )
    assert table.france.post("play:give", order=order).status_code == 422
    assert table.stranger().post("play:give", order=order).status_code == 404
    assert not Order.objects.exists()
    assert "Cossacks" not in table.france.read("play:game")


def test_an_umpire_cannot_reach_into_another_campaign(table):
    other = Table()
    assert table.umpire.get("play:game", **{"as": other.seat("russia").pk}).status_code == 404


def test_an_umpire_with_no_seat_sees_the_whole_map_but_not_before_the_start(db):
    assert "Cossacks" in Table().umpire.read("play:game")
    gathering = Table(start=False)
    for person in (gathering.umpire, gathering.russia):
        for page in ("lobby:gathering", "play:report", "play:diplomacy"):
            assert "Cossacks" not in person.read(page)
        assert "Cossacks" not in person.read("play:canton", id="kiev")


def test_the_admin_shows_no_seed_and_can_delete_a_campaign(table, client):
    table.france.march("guard", "ulm")
    table.close()
    client.force_login(Player.without_password(name="Operator", is_staff=True, is_superuser=True))
    page = client.get(reverse("admin:campaigns_campaign_change", args=[table.campaign.pk])).text
    assert table.campaign.name in page
    assert table.campaign.seed not in page
    for model in ("campaigns_campaign", "states_seat", "players_player", "notices_notice"):
        assert client.get(reverse(f"admin:{model}_changelist")).status_code == 200
    client.post(
        reverse("admin:campaigns_campaign_delete", args=[table.campaign.pk]), {"post": "yes"}
    )
    assert not Campaign.objects.exists()
    assert not Turn.objects.exists()


def test_every_page_has_a_strict_content_security_policy(client, db):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
