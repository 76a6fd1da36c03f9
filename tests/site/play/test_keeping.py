"""A page that a process has drawn before is the page that a fresh process would draw."""

import re

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaign_site.journal import keeping
from campaign_site.journal.templatetags.kept import include_kept

pytestmark = pytest.mark.django_db


def pages(table):
    seat = table.seat("france").pk
    readers = [(person, {}) for person in (*table.people.values(), table.umpire)]
    for person, query in [*readers, (table.umpire, {"as": seat})]:
        yield lambda person=person, query=query: re.sub(
            r'csrfmiddlewaretoken" value="\w+"', "", person.read("play:game", **query)
        )


def test_what_is_kept_follows_every_viewer_order_and_turn(table, clock):
    changes = (
        lambda: table.france.march("guard", "ulm"),
        lambda: table.france.order("declare_war", slot=2, target="russia"),
        lambda: table.france.post("play:clear", turn=table.turn.pk, slot=1),
        table.close,
    )
    seen = set()
    for change in changes:
        for page in pages(table):
            page()
        change()
        remembered = [page() for page in pages(table)]
        for page, as_kept in zip(pages(table), remembered, strict=True):
            keeping._shelf.cache_clear()
            include_kept.cache_clear()
            assert page() == as_kept
        seen.add(remembered[0])
    assert len(seen) == len(changes)


def test_an_expired_session_signs_nobody_in_and_is_not_taken_up(table):
    assert table.france.get("play:game").status_code == 200
    Session.objects.update(expire_date=timezone.now())
    response = table.france.get("play:game")
    assert "login" in response.url
    assert response.cookies["sessionid"].value == ""


def test_a_deactivated_player_is_signed_out(table):
    assert table.france.get("play:game").status_code == 200
    table.france.player.is_active = False
    table.france.player.save()
    assert "login" in table.france.get("play:game").url
