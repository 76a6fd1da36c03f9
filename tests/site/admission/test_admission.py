"""Sign-up by invitation."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from campaign_site.admission.adapter import AdmissionAdapter
from campaign_site.admission.models import Invitation
from campaign_site.campaigns.models import Campaign
from campaign_site.players.models import Player
from campaign_site.umpire.models import Summons
from tests.site.arena import games as arena
from tests.site.campaigns import Table
from tests.site.press import talking as press

SIGN_UP = reverse("account_signup")


@pytest.fixture(autouse=True)
def by_invitation(db, settings):
    settings.BY_INVITATION = True


def having_opened(*links):
    client = Client()
    for link in links:
        client.get(link)
    return client


def sign_up(client, name="ney"):
    form = {"name": name, "email": f"{name}@example.org", "password1": "bravest of the brave"}
    return client.post(SIGN_UP, form)


def is_let_in(client, name="ney"):
    is_open = "by invitation" not in client.get(SIGN_UP).text
    sign_up(client, name)
    assert Player.objects.filter(email=f"{name}@example.org").exists() == is_open
    return is_open


def gathering():
    campaign = Table(humans=[], start=False).campaign
    return campaign, reverse("lobby:invitation", args=[campaign.invitation])


def test_an_open_site_needs_no_invitation(settings):
    settings.BY_INVITATION = False
    assert is_let_in(Client())


def test_a_stranger_is_told_whom_to_ask():
    assert "ask the umpire of a campaign" in Client().get(SIGN_UP).text
    assert not is_let_in(having_opened("/join/abc/", "/accounts/welcome/abc/"))


def test_a_campaigns_link_lets_in_all_who_have_it_and_leads_back_to_the_campaign():
    _, link = gathering()
    assert sign_up(having_opened(link)).url == link
    assert is_let_in(having_opened(link, "/join/abc/"), "murat")


@pytest.mark.parametrize(
    "change", [{"invitation": "new"}, {"status": "running"}, {"invited_until": "2000-01-01T00:00Z"}]
)
def test_a_link_that_dies_after_it_was_opened_lets_nobody_in(change):
    _, link = gathering()
    client = having_opened(link)
    Campaign.objects.update(**change)
    assert not is_let_in(client)


def test_a_substitutes_link_lets_them_in(table):
    summons = Summons.objects.create(campaign=table.campaign, seat=table.seat("russia"))
    assert is_let_in(having_opened(summons.link))


def test_the_operators_link_lets_in_one_person():
    call_command("invite", "Ney", stdout=(said := StringIO()))
    link = said.getvalue().split()[-1]
    first, second = having_opened(link), having_opened(link)
    assert sign_up(first).url == "/"
    assert not is_let_in(second, "murat")
    assert second.get(link).status_code == 410


def test_of_two_who_send_the_form_at_once_one_is_let_in(monkeypatch):
    link = Invitation.objects.create(name="Ney").link
    first, second = having_opened(link), having_opened(link)
    sign_up(first)
    # The second was past the door before the first was saved.
    monkeypatch.setattr(AdmissionAdapter, "is_open_for_signup", lambda *_: True)
    assert sign_up(second, "murat").status_code == 422
    assert Player.objects.get().name == "ney"


def test_the_operators_link_expires(clock):
    client = having_opened(Invitation.objects.create(name="Ney").link)
    clock.shift(timedelta(days=14, seconds=1))
    assert not is_let_in(client)


def test_a_guest_cannot_invite_themselves_but_keeps_their_game_if_invited():
    guest = Client()
    guest.post(reverse("lobby:play_now"))
    guest.get(Summons.objects.create(campaign=Campaign.objects.get()).link)
    assert not is_let_in(guest)
    guest.get(Invitation.objects.create(name="Ney").link)
    assert is_let_in(guest)
    assert Player.objects.get(name="ney").seats.count() == 1


def test_no_other_link_or_form_makes_an_account(table, settings):
    game = arena.Friend("Host").open("zones", company="live")
    press.arrange(table, watching=press.WATCHING)
    settings.PLAY_NOW, before = False, Player.objects.count()
    client = having_opened(game.get_absolute_url(), table.url("press:watch", press.WATCHING))
    client.post(reverse("arena:join", args=[game.code]), {"name": "Ney"})
    client.post(reverse("lobby:play_now"))
    for form in ("account_request_login_code", "account_reset_password"):
        assert client.post(reverse(form), {"email": "ney@example.org"}).status_code == 302
    assert not is_let_in(client)
    assert Player.objects.count() == before
