from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign_site.arena.matches import Match
from campaign_site.arena.models import Game
from campaign_site.notices.tasks import deliver
from campaign_site.players.access import guest_became_player
from campaign_site.players.models import Player
from tests.site.arena.games import ORDINARY, Friend, friends, latest

pytestmark = pytest.mark.django_db


def later(**span):
    return time_machine.travel(timezone.now() + timedelta(**span))


@pytest.mark.parametrize("kind", ["zones", "football", "drill", "standoff"])
def test_one_tap_starts_a_game_against_bots(client, kind):
    page = client.post(f"/arena/new/{kind}/", follow=True)
    assert 'name="round" value="1"' in page.text
    assert Player.objects.get().is_guest
    assert "Your move" in client.get("/").text


def test_without_guests_a_stranger_must_sign_in(client, settings):
    settings.PLAY_NOW = False
    game = Friend("Ann").open("zones", company="live")
    for url in ("/arena/new/zones/", f"/arena/{game.code}/join/"):
        assert client.post(url).url.startswith("/accounts/login/")
    assert Game.objects.count() == Player.objects.count() == 1


def test_new_guests_and_new_games_are_rationed(settings):
    settings.ACCOUNT_RATE_LIMITS = {"play_now": "1/h/ip", "arena": "2/h/user"}
    first = Client()
    assert [first.post("/arena/new/zones/").status_code for _ in range(3)] == [302, 302, 429]
    assert Client().post("/arena/new/zones/").status_code == 429


def test_a_guests_games_follow_them_when_they_sign_up(client):
    client.post("/arena/new/drill/")
    details = {"name": "Ann", "email": "ann@example.org", "password1": "a long password"}
    client.post("/accounts/signup/", details)
    assert latest().chairs.get().player.email == "ann@example.org"


def test_nobody_gets_a_second_seat_by_signing_in():
    ann, bob = friends("zones")
    guest_became_player.send(Player, guest=bob.player, player=ann.player)
    assert ann.player.chairs.count() == 1


@pytest.mark.parametrize(
    ("kind", "given", "complaint"),
    [
        ("standoff", {"seats": "13"}, "less than or equal to 12"),
        ("standoff", {"seats": "1"}, "greater than or equal to 2"),
        ("drill", {"company": "live"}, "valid choice"),
        ("zones", {"armies": "free", "free_own": "1 2 3"}, "Give 10 strengths, not 3"),
        ("zones", {"armies": "free", "free_own": "0 " * 10}, "whole number"),
        ("zones", {"armies": "free", "free_own": "² " * 10}, "whole number"),
        ("zones", {"name": "x" * 61}, "at most 60"),
    ],
)
def test_a_bad_setup_is_explained(client, kind, given, complaint):
    assert complaint in client.post(f"/arena/new/{kind}/", given).text
    assert not Game.objects.exists()


@pytest.mark.parametrize("attackers", [0, 4, 10])
def test_free_play_takes_any_strengths(attackers):
    ann = Friend("Ann")
    strengths = "1000000, 70, 9 9 9; 5 4 3 2 1"
    ann.open("zones", armies="free", free_own=strengths, free_attackers=attackers)
    match = Match(latest())
    ann.move(**match.contest.form("0", match.names, None).initial)
    brigades = latest().rounds[0]["0"]["brigades"]
    assert sum(brigade["strength"] for brigade in brigades) == 1_000_112


def test_bots_fill_the_seats_left_empty_when_the_host_begins():
    ann, bob = friends("standoff", seats=5)
    assert "The host begins" in bob.post("begin").text
    ann.post("begin")
    assert "has begun" in Friend("Cy").post("join").text
    ann.move(move="gain")
    bob.move(move="gain")
    assert list(latest().rounds[0]) == ["0", "1", "2", "3", "4"]


def test_a_gathering_outlives_its_host():
    ann, bob = friends("standoff", seats=3)
    with later(minutes=3):
        assert "Begin now" in bob.read()
    ann.post("leave")
    assert "Begin now" in bob.read()
    bob.post("leave")
    assert "Nobody is waiting" in bob.read()


def test_doubled_and_stale_moves_change_nothing():
    ann, bob = friends("standoff", seats=2)
    ann.move(move="gain")
    doubled = ann.move(move="attack 1", target="1")
    assert (doubled.status_code, "first move stands" in doubled.text) == (409, True)
    bob.move(move="gain")
    stale = bob.post("move", round=1, move="attack 1", target="0")
    assert (stale.status_code, "had moved on" in stale.text) == (409, True)
    assert latest().rounds == [{"0": {"choice": "gain"}, "1": {"choice": "gain"}}]
    assert latest().sealed == {}


@pytest.mark.parametrize("action", ["move", "go-on", "leave", "come-back", "rematch"])
def test_an_onlooker_can_do_nothing(action):
    friends("standoff", seats=2)
    version = latest().version
    assert "You have no seat" in Friend("Cy").post(action, round=1, move="gain").text
    assert Client().post(f"/arena/{latest().code}/{action}/").status_code in (302, 403)
    assert latest().version == version


@pytest.mark.django_db(transaction=True)
def test_moves_sent_together_play_one_round():
    def send(friend):
        try:
            return friend.post("move", round=1, move="gain").status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        statuses = sorted(pool.map(send, friends("standoff", seats=2) * 2))
    assert statuses == [302, 302, 409, 409]
    assert len(latest().rounds) == 1


@pytest.mark.parametrize(("company", "minutes"), [("live", 2), ("leisure", 48 * 60)])
def test_a_bot_stands_in_for_someone_who_walked_away(company, minutes):
    ann, bob = friends("standoff", company, seats=2)
    Game.objects.update(seed="a fixed seed")
    ann.move(move="attack 1", target="1")
    with later(minutes=minutes - 1):
        assert "still have time" in ann.post("go-on", round=1).text
    with later(minutes=minutes):
        assert "Let a bot play for Bob" in ann.read()
        assert "waiting for you" in bob.post("go-on", round=1).text
        ann.post("go-on", round=1)
    assert Match(latest()).awaited == ["0"]
    assert "Take my seat back" in bob.read()
    bob.post("come-back")
    assert Match(latest()).awaited == ["0", "1"]


def test_leaving_lets_the_game_finish():
    ann, bob = friends("zones")
    ann.move(**ORDINARY)
    bob.post("leave")
    assert latest().is_over
    ann.open("standoff")
    ann.post("leave")
    assert latest().is_over


def test_once_out_a_player_can_skip_to_the_end():
    ann = Friend("Ann")
    ann.open("standoff", seats=3)
    gain, idle = {"choice": "gain"}, {"choice": "guess", "forces": 0}
    blow = {"choice": "attack", "target": "0", "forces": 2}
    Game.objects.update(
        rounds=[{"0": gain, "1": blow, "2": gain}, {"0": idle, "1": blow, "2": blow}]
    )
    assert "You are out" in ann.read()
    ann.post("go-on", round=3, skip="all")
    assert latest().is_over


def test_a_rematch_is_one_game_with_the_same_seats_and_a_new_seed():
    ann, bob = friends("zones")
    ann.move(**ORDINARY)
    bob.move(**ORDINARY)
    first = latest()
    urls = {friend.post("rematch", first).url for friend in (bob, bob, ann)}
    assert urls == {latest().get_absolute_url()}
    assert latest().seed != first.seed
    assert Match(latest()).names == {"0": "Ann", "1": "Bob"}
    assert latest().status == "playing"


def test_names_are_text_and_never_alike():
    friends("standoff", seats=4, names=("<b>Ney", "<b>Ney", "Murat"))[0].post("begin")
    assert list(Match(latest()).names.values()) == ["<b>Ney", "<b>Ney 2", "Murat", "Murat 2"]
    assert "<b>Ney" not in Friend("Cy").read()


def test_mail_comes_at_leisure_to_those_who_have_not_moved_and_does_not_flood(mailoutbox):
    def sent_after(**span):
        with later(**span):
            deliver()
        return [(mail.to[0][:3], mail.subject) for mail in mailoutbox]

    ann, bob = friends("standoff", "leisure", seats=2)
    ann.move(move="gain")
    assert sent_after(minutes=1) == []
    assert sent_after(minutes=11) == [("bob", "The standoff: your move")]
    bob.move(move="gain")
    ann.move(move="attack 1", target="1")
    bob.move(move="attack 1", target="0")
    ann.move(move="guess 0")
    assert len(sent_after(hours=3)) == 1
    assert len(sent_after(days=3)) == 2
    assert "Ann attacked you and each lost 1" in mailoutbox[1].body


def test_mail_tells_the_result_only_to_one_who_has_not_seen_it(mailoutbox):
    for company in ("live", "leisure"):
        ann, bob = friends("zones", company)
        ann.move(**ORDINARY)
        bob.move(**ORDINARY)
        bob.read()
    with later(minutes=11):
        deliver()
    assert [(mail.to, mail.subject) for mail in mailoutbox] == [
        ([ann.player.email], "Zone battle: the result")
    ]


def test_an_idle_poll_costs_one_query(django_assert_num_queries):
    ann, bob = friends("zones")
    url = f"/arena/{latest().code}/pulse/?seen={latest().pulse}"
    with django_assert_num_queries(1):
        assert ann.client.get(url).status_code == 204
    with later(minutes=3):
        assert ann.client.get(url).status_code == 200
    bob.move(**ORDINARY)
    assert ann.client.get(url).status_code == 200


def test_the_list_of_games_takes_no_more_queries_as_it_grows():
    ann, counts = Friend("Ann"), set()
    for _ in range(3):
        ann.open("zones", company="leisure")
        Friend("Bob").post("join")
        with CaptureQueriesContext(connection) as queries:
            page = ann.client.get("/arena/").text
        counts.add(len(queries))
    assert page.count("Zone battle with Bob") == 3
    assert len(counts) == 1
