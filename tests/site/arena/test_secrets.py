"""Each test lives one moment twice, changing only a secret, and compares all that others get."""

import re
from datetime import timedelta

import pytest
import time_machine
from django.core import mail
from django.db import transaction
from django.test import Client
from django.utils import timezone

from campaign_site.arena.models import Game
from campaign_site.contests import coaching
from campaign_site.notices.tasks import deliver
from tests.site.arena.games import ORDINARY, Friend, friends, latest

pytestmark = pytest.mark.django_db

BOLD = ORDINARY | {"front1_strength": 5, "rear0": "attack", "centre1": "", "front2": "defend"}
TOKEN = re.compile(r'(?<=name="csrfmiddlewaretoken" value=")\w+')


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    monkeypatch.setattr(coaching, "throwaway_seed", lambda: "the same each time")
    with time_machine.travel(timezone.now(), tick=False):
        yield


def whole(response):
    cookies = sorted(response.cookies)
    return response.status_code, dict(response.headers), cookies, TOKEN.sub("", response.text)


def everything_seen_by(*clients):
    game = latest().get_absolute_url()
    pages = ["/", "/arena/", game, f"{game}pulse/", f"{game}pulse/?seen={latest().pulse}"]
    asks = [("move", {"coach": "ask"}), ("move", {"move": "guess 9"}), ("go-on", {}), ("join", {})]
    asks += [("move", {"add": "cleave"})]
    seen = []
    for headers in ({}, {"HX-Request": "true"}):
        for client in clients:
            seen += [whole(client.get(page, headers=headers)) for page in pages]
            for action, data in asks:
                seen.append(
                    whole(client.post(f"{game}{action}/", data | {"round": 1}, headers=headers))
                )
        seen += [whole(Client().get(page, headers=headers)) for page in pages]
    return seen


def mail_sent():
    mail.outbox.clear()
    with time_machine.travel(timezone.now() + timedelta(hours=1), tick=False):
        deliver()
    return [(m.to, m.subject, m.body, m.alternatives, m.extra_headers) for m in mail.outbox]


def in_each_world(secrets, live):
    """What `live` gives for each secret, each time from the same database."""
    worlds = []
    for secret in secrets:
        with transaction.atomic():
            worlds.append(live(secret))
            transaction.set_rollback(True)
    return worlds


def warmed(*people):
    """With their cookies already set, as they will be in the later worlds."""
    for person in people:
        person.client.get("/arena/")
    return [person.client for person in people]


GAMES = [
    ("zones", [ORDINARY, BOLD]),
    ("football", [ORDINARY, BOLD]),
    ("standoff", [{"move": "gain"}, {"move": "attack 2", "target": "1"}]),
    ("duel", [{"move1": "sweep"}, {"move1": "parry", "move2": "hex"}]),
]


@pytest.mark.parametrize(("kind", "moves"), GAMES)
def test_nothing_differs_with_a_rivals_move_until_the_reveal(kind, moves):
    ann, bob = friends(kind, "leisure", seats=2)
    others = warmed(bob, Friend("Cy"))

    def live(move):
        assert ann.move(**move).status_code == 302
        before = everything_seen_by(*others), mail_sent()
        assert bob.move(**moves[0]).status_code == 302
        return before, everything_seen_by(others[1])

    (before, after), (other_before, other_after) = in_each_world(moves, live)
    assert before == other_before
    assert len(before[1]) == 1
    assert after != other_after


def test_a_seat_that_has_chosen_learns_nothing_while_a_third_thinks():
    ann, bob, _ = friends("standoff", seats=3, names=("Ann", "Bob", "Cy"))

    def live(target):
        assert ann.move(move="attack 2", target=target).status_code == 302
        return whole(bob.move(move="gain")), everything_seen_by(*warmed(bob))

    first, second = in_each_world("12", live)
    assert first == second


@pytest.mark.parametrize("kind", ["zones", "drill", "standoff", "duel"])
def test_nothing_differs_with_the_seed_that_bots_move_by(kind):
    ann = Friend("Ann")
    ann.open(kind)

    def live(seed):
        Game.objects.update(seed=seed)
        seen = everything_seen_by(*warmed(ann))
        ann.post("leave")
        return seen, latest().rounds

    (first, moves), (second, other_moves) = in_each_world(["one", "three"], live)
    assert first == second
    assert moves != other_moves


@pytest.mark.parametrize("kind", ["zones", "drill"])
def test_asking_the_coach_again_and_again_changes_its_advice_and_nothing_else(kind, monkeypatch):
    monkeypatch.undo()
    ann = Friend("Ann")
    ann.open(kind)
    game = Game.objects.values().get()
    pages = [ann.move(coach="ask").text for _ in range(8)]
    assert len({re.search(r'value="(.*?)" formnovalidate data-take', p)[1] for p in pages}) > 1
    assert Game.objects.values().get() == game
