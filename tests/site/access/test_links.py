"""Links that let someone in: they outlive a mail scanner, and not their time."""

import re
from datetime import timedelta

import pytest
from django.core import mail
from django.urls import reverse

from campaign_site.notices.tasks import deliver
from campaign_site.players.models import SignInLink
from tests.site.campaigns import Table, make_player
from tests.site.press.talking import arrange

FORTNIGHT = timedelta(days=14)


@pytest.fixture
def gathering(clock):
    return Table(humans=["france"], start=False)


def look(person, token):
    return person.client.get(reverse("lobby:invitation", args=[token])).status_code


def join(person, token, state="russia"):
    seat = {"seat": person.table.seat(state).pk}
    return person.client.post(reverse("lobby:join", args=[token]), seat).status_code


def test_an_invitation_survives_being_opened_until_its_last_second(gathering, clock):
    guest, token = gathering.stranger(), gathering.campaign.invitation
    clock.shift(FORTNIGHT - timedelta(seconds=1))
    assert [look(guest, token), look(guest, token), join(guest, token)] == [200, 200, 302]
    assert gathering.seat("russia").player == guest.player


def test_an_expired_invitation_lets_nobody_new_in_until_it_is_renewed(gathering, clock):
    guest, old = gathering.stranger(), gathering.campaign.invitation
    clock.shift(FORTNIGHT)
    assert [look(guest, old), join(guest, old)] == [410, 410]
    assert join(gathering.france, old, "austria") == 302
    assert "The link has expired" in gathering.umpire.read("lobby:gathering")
    gathering.umpire.post("lobby:renew")
    new = re.search(r"/join/(\w+)", gathering.umpire.read("lobby:gathering"))
    assert [look(guest, old), join(guest, old), join(guest, new[1])] == [404, 404, 302]


@pytest.mark.parametrize(("days", "old_link"), [(13, 200), (15, 404)])
def test_a_mailed_invitation_has_its_full_time(gathering, clock, days, old_link):
    guest, old = gathering.stranger(), gathering.campaign.invitation
    clock.shift(timedelta(days=days))
    gathering.umpire.post("lobby:invite", addresses="friend@example.org")
    deliver()
    clock.shift(timedelta(days=13))
    assert look(guest, re.search(r"/join/(\w+)", mail.outbox[-1].body)[1]) == 200
    assert look(guest, old) == old_link


def test_a_listed_campaign_stays_open(gathering, clock):
    clock.shift(FORTNIGHT * 3)
    assert join(gathering.stranger(), arrange(gathering, listed=True).campaign.invitation) == 302


def test_a_sign_in_link_survives_being_opened_but_not_a_day(clock, client):
    address = reverse("players:enter", args=[SignInLink.issue(make_player("Ann"))])
    assert [client.get(address).status_code for _ in range(2)] == [200, 200]
    clock.shift(timedelta(days=1))
    assert client.post(address).status_code == 410
