import re
from io import StringIO

import pytest
from django.core import mail
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from campaign_site.campaigns.models import Campaign
from campaign_site.cantons.models import Map
from campaign_site.lobby.forms import FoundingForm
from campaign_site.notices.tasks import deliver
from campaign_site.players.models import Player
from rules.briefings import SHIPPED
from tests.site.campaigns import Table, make_player, road_briefing

pytestmark = pytest.mark.django_db


def join(person, command):
    table = person.table
    url = reverse("lobby:join", args=[table.campaign.invitation])
    return person.client.post(url, {"seat": table.seat(command).pk})


@pytest.mark.parametrize("briefing", SHIPPED)
def test_one_form_founds_a_campaign_that_bots_can_play(client, briefing):
    client.force_login(make_player("Founder"))
    form = {
        "name": "Club night",
        "briefing": briefing,
        "states": 4,
        "turn_length": "1 hour",
        "last_turn": 9,
    }
    assert "Invite the players" in client.post(reverse("lobby:new"), form, follow=True).text
    campaign = Campaign.objects.get()
    assert campaign.briefing.settings.last_turn == 9
    page = client.post(reverse("lobby:start", args=[campaign.slug]), follow=True)
    assert "Turn 1" in page.text
    assert {seat.bot for seat in campaign.seats.all()} == {"plain"}


def test_the_founding_form_shows_every_field_and_unfolds_those_at_fault(client):
    client.force_login(make_player("Ney"))
    url = reverse("lobby:new")
    blank = client.get(url).text
    assert set(re.findall(r'data-field="(\w+)"', blank)) == set(FoundingForm.base_fields)
    assert " open>" not in blank
    faulty = client.post(url, {"name": "Ulm", "briefing": "hexes", "last_turn": 0}).text
    assert re.findall(" open><summary>(.*?)<", faulty) == ["Length and battles"]


def test_those_invited_may_read_the_campaigns_own_rules_until_it_starts(client):
    waiting, begun = Table(road_briefing(settings={"last_turn": 31}), start=False), Table()
    rules = reverse("lobby:rules", args=[waiting.campaign.invitation])
    assert rules in client.get(reverse("lobby:invitation", args=[waiting.campaign.invitation])).text
    assert "after turn 31" in client.get(rules).text
    late = client.get(reverse("lobby:rules", args=[begun.campaign.invitation]), follow=True)
    assert late.status_code == 410


def test_a_seat_goes_to_the_first_who_asks_and_a_player_holds_one():
    table = Table(humans=[], start=False)
    first, second = table.stranger(), table.stranger()
    join(first, "france")
    assert join(second, "france").status_code == 422
    join(first, "austria")
    assert [seat.player for seat in table.sitting.seats] == [None, first.player, None]


def test_only_the_founder_starts_invites_or_frees_anothers_seat():
    table = Table(start=False)
    assert table.france.post("lobby:start").status_code == 403
    assert table.france.post("lobby:invite", addresses="a@example.org").status_code == 403
    assert table.france.post("lobby:vacate", seat=table.seat("russia").pk).status_code == 403
    assert table.france.march("guard", "ulm").status_code == 422
    table.umpire.post("lobby:vacate", seat=table.seat("russia").pk)
    assert not table.seat("russia").is_human


def test_nobody_joins_or_changes_seats_after_the_start():
    table = Table(humans=["france"])
    for person in (table.stranger(), table.france, table.umpire):
        assert join(person, "austria").status_code == 422
    assert table.france.post("lobby:vacate", seat=table.seat("france").pk).status_code == 422


def test_an_invitation_is_mailed_as_text_and_html():
    table = Table(humans=[], start=False, name="Bcc: x@example.org\nWar")
    assert (
        "is not an email address" in table.umpire.post("lobby:invite", addresses="a@b.org, c").text
    )
    table.umpire.post("lobby:invite", addresses="a@example.org; b@example.org")
    deliver()
    assert [message.to for message in mail.outbox] == [["a@example.org"], ["b@example.org"]]
    assert table.campaign.invitation in mail.outbox[0].body
    assert table.campaign.invitation in mail.outbox[0].alternatives[0].content
    assert mail.outbox[0].message()["Bcc"] is None


def test_the_lobby_lists_ones_own_campaigns_and_those_open_to_all():
    mine = Table(name="Mine")
    Table(name="Listed", humans=["france"], start=False, listed=True)
    Table(name="Private", start=False)
    page = mine.france.client.get("/").text
    assert "Mine" in page
    assert "Listed" in page
    assert "2 open seats" in page
    assert "Private" not in page


def test_guests_share_one_map_and_keep_their_games_on_signing_up(client):
    for guest in (Client(), client):
        guest.post(reverse("lobby:play_now"), {"time_zone": "Europe/Vienna"})
    assert Map.objects.count() == 1
    assert client.get(reverse("lobby:new")).url.startswith(reverse("account_login"))
    details = {"name": "Ney", "email": "ney@example.org", "password1": "bravest-of-the-brave"}
    client.post(reverse("account_signup"), details | {"time_zone": "Mars/Olympus"})
    player = Player.objects.get(email="ney@example.org")
    assert (player.seats.count(), player.time_zone) == (1, "UTC")


def test_play_now_can_be_off(client, settings):
    settings.PLAY_NOW = False
    assert "Play now" not in client.get("/").text
    assert client.post(reverse("lobby:play_now")).status_code == 404


def test_play_now_is_rate_limited(client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"play_now": "1/h/ip"}
    statuses = [client.post(reverse("lobby:play_now")).status_code for _ in range(2)]
    assert statuses == [302, 429]


def test_the_operators_link_survives_a_get_and_works_once(client):
    call_command("sign_in_link", stdout=(printed := StringIO()))
    link = re.search(r"/accounts/enter/\S+", printed.getvalue())[0]
    assert not Player.objects.get().has_usable_password()
    assert client.get(link).status_code == 200
    client.post(link)
    assert client.get(reverse("admin:index")).status_code == 200
    assert Client().post(link).status_code == 410


def test_the_models_match_their_migrations():
    call_command("makemigrations", check=True, dry_run=True, stdout=(printed := StringIO()))
    assert "No changes" in printed.getvalue()
