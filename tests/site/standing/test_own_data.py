"""Downloading one's data, and deleting one's account."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import models
from django.urls import reverse

from campaign_site.api.models import Token
from campaign_site.arena.matches import Match
from campaign_site.arena.models import Game
from campaign_site.campaigns.models import Campaign
from campaign_site.cantons.models import Map, Picture
from campaign_site.editor.models import Draft, Holding
from campaign_site.journal.sitting import locked
from campaign_site.journal.visits import Visit
from campaign_site.lobby import founding
from campaign_site.players.models import Player
from campaign_site.press.sending import send
from campaign_site.standing.archive import ELSEWHERE, TABLES
from campaign_site.umpire.models import Summons
from campaign_site.umpire.seating import hand_over
from tests.site.arena.games import Friend, friends
from tests.site.campaigns import Table
from tests.site.queries import counted
from tests.site.standing.endings import change_state, finish, play_turn, result_of, short_table

pytestmark = pytest.mark.django_db

# Rows that outlive a player, and what `standing.leaving` does about each.
OUTLIVING = {
    "press.Complaint.reporter": "its reason is erased",
    "press.Message.author": "deleted",
    "rulings.Ruling.umpire": "stays in the log",
    "states.Seat.player": "goes to a caretaker",
    "umpire.Insider.player": "its name is erased",
}


def links_to_player():
    return {
        f"{model._meta.label}.{field.name}": field
        for model in apps.get_models()
        for field in (*model._meta.fields, *model._meta.many_to_many)
        if field.related_model is Player
    }


def test_every_link_to_a_player_is_in_the_download_or_excused():
    assert set(links_to_player()) == {*TABLES, *ELSEWHERE}


def test_every_link_to_a_player_goes_with_them_or_is_seen_to():
    keys = {name: f for name, f in links_to_player().items() if not f.many_to_many}
    kept = {name: f.remote_field.on_delete for name, f in keys.items()}
    kept = {name: rule for name, rule in kept.items() if rule is not models.CASCADE}
    assert kept == dict.fromkeys(OUTLIVING, models.SET_NULL)


def download(person):
    response = person.client.post(reverse("standing:download"))
    with ZipFile(BytesIO(response.getvalue())) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def leave(person, word="Delete"):
    return person.client.post(reverse("standing:farewell"), {"word": word})


def write(person, channel, text):
    with locked(person.table.campaign.slug) as sitting:
        send(Visit(sitting, person.player), channel, text)


def shelve(person, key):
    picture, _ = Picture.objects.get_or_create(id=key, content=b"RIFF", content_type="image/webp")
    Holding.objects.create(player=person.player, picture=picture)
    Draft.objects.create(author=person.player, content="{}", is_sound=False, picture=picture)


def everything_stored():
    return str([list(model._default_manager.values_list()) for model in apps.get_models()])


def test_the_download_holds_what_they_gave_and_nothing_of_anyone_elses(table):
    table.france.march("guard", "metz")
    table.russia.march("cossacks", "lviv")
    write(table.france, "state-russia", "Meet at Tilsit")
    write(table.russia, "state-france", "Bring a raft")
    shelve(table.france, "ours")
    shelve(table.russia, "theirs")
    table.close()
    secret = Token.issue(table.france.player, "Marshal Ney")
    files = download(table.france)
    assert set(files) == {"data.json", "briefings/1.json", "pictures/ours.webp"}
    text = files["data.json"].decode()
    data = json.loads(text)
    assert data["account"]["email"] == table.france.player.email
    assert [each["text"] for each in data["messages"]] == ["Meet at Tilsit"]
    assert data["orders"][0]["orders"]["1"]["path"] == ["metz"]
    others = [p.player for p in (table.russia, table.austria, table.umpire)]
    hidden = [table.campaign.seed, table.campaign.invitation, Token.find(secret).digest]
    for word in ("raft", "cossacks", *hidden, *(player.email for player in others)):
        assert word not in text


def test_a_seats_orders_are_downloaded_by_whoever_gave_them(table):
    table.france.march("guard", "metz")
    table.close()
    former, table.people["france"] = table.france, table.stranger()
    with locked(table.campaign.slug) as sitting:
        hand_over(sitting, sitting.seats[0], table.france.player, "Needed")
    table.france.march("guard", "paris")
    for turns in ([2], [2, 3]):
        for person, expected in ((former, [1]), (table.france, turns)):
            sheets = json.loads(download(person)["data.json"])["orders"]
            assert [sheet["turn"] for sheet in sheets] == expected
        table.close()


def test_nothing_is_deleted_without_the_word(table):
    assert "Test campaign" in table.france.client.get(reverse("standing:farewell")).text
    assert [leave(table.france, word).status_code for word in ("", "yes")] == [200, 200]
    assert table.seat("france").player == table.france.player


def test_a_leavers_seat_goes_to_a_caretaker_and_then_a_substitute(table):
    Player.objects.filter(pk=table.france.player.pk).update(name="Bonaparte")
    write(table.france, "public", "Soldiers, forty centuries")
    Token.issue(table.france.player, "Marshal Ney")
    table.austria.ready()
    table.russia.ready()
    points = table.world.states
    assert leave(table.france).status_code == 302
    assert "Sign in" in table.france.client.get("/").text
    for trace in ("Bonaparte", table.france.player.email, "forty centuries", "Marshal Ney"):
        assert trace not in everything_stored()
    assert (table.seat("france").bot, table.world.states) == ("caretaker", points)
    assert table.turn.is_due
    play_turn(table, silent=["france"])
    assert "A caretaker plays France" in table.austria.read("umpire:log")
    newcomer = table.stranger()
    newcomer.client.post(Summons.objects.get().get_absolute_url())
    assert table.seat("france").player == newcomer.player


@pytest.mark.parametrize(("founder_plays", "listed"), [(None, False), ("austria", True)])
def test_a_private_campaigns_seat_is_listed_only_if_no_umpire_can_fill_it(founder_plays, listed):
    leave(Table(founder_plays=founder_plays).france)
    assert Summons.objects.get().listed == listed


def test_a_campaign_goes_on_without_its_umpire_or_the_members_they_entered():
    table = Table(humans=["france", "austria"], start=False, turn_length=None)
    with locked(table.campaign.slug) as sitting:
        founding.assign(sitting, sitting.seats[2].pk, member="Alexander")
        founding.start(sitting)
    leave(table.umpire)
    table.france.ready()
    table.austria.ready()
    assert table.turn.is_due
    table.close()
    assert table.turn.number == 2
    assert "no umpire" in table.france.read("umpire:log")


def test_a_gathering_passes_to_one_of_its_players():
    table = Table(start=False, founder_plays="france")
    leave(table.umpire)
    assert not table.seat("france").is_human
    table.austria.post("lobby:start")
    assert table.sitting.campaign.is_running


def test_a_player_whose_state_is_out_leaves_no_seat_on_offer(table):
    change_state(table, "russia", out=True)
    leave(table.russia)
    table.close()
    assert (table.turn.number, Summons.objects.count()) == (2, 0)


def test_a_finished_campaign_keeps_the_others_results():
    finish(table := short_table())
    leave(table.france)
    assert result_of(table.austria).place == 2
    for page in ("play:game", "play:about", "play:boards"):
        assert table.france.player.name not in table.austria.read(page)


def test_what_was_theirs_alone_goes_and_a_picture_that_others_need_stays(table):
    for key in ("own", "shared", "played"):
        shelve(table.france, key)
    shelve(table.russia, "shared")
    Map.objects.update(atlas='{"picture":"played"}')
    table.france.client.post(reverse("lobby:play_now"))
    assert (Campaign.objects.count(), Map.objects.count()) == (2, 2)
    leave(table.france)
    assert (Campaign.objects.count(), Map.objects.count(), Draft.objects.count()) == (1, 1, 1)
    assert set(Picture.objects.values_list("pk", flat=True)) == {"shared", "played"}


def queries_to_leave(*, finished=0, alone=0, running=0):
    """For a player of so many campaigns, and as many Arena games."""
    leaver = Friend("Leaver")
    for _ in range(finished):
        finish(table := short_table())
        table.campaign.seats.filter(player=table.france.player).update(player=leaver.player)
        leaver.open("zones", company="live")
        Friend("Rival").post("join")
        Game.objects.update(status=Game.Status.OVER)
    for _ in range(alone):
        leaver.client.post(reverse("lobby:play_now"))
        leaver.open("zones")
    for table in (Table() for _ in range(running)):
        table.campaign.seats.filter(player=table.france.player).update(player=leaver.player)
    with counted() as statements:
        leave(leaver)
    assert not Player.objects.filter(pk=leaver.player.pk).exists()
    return len(statements)


def test_leaving_makes_no_more_queries_for_more_that_is_finished_or_theirs_alone():
    assert queries_to_leave(finished=1, alone=1) == queries_to_leave(finished=3, alone=3)


def test_each_seat_that_a_leaver_hands_over_has_a_budget_of_queries():
    assert queries_to_leave(running=2) - queries_to_leave(running=1) <= 16


def test_the_download_makes_no_more_queries_for_more_turns(table):
    counts = []
    download(table.france)
    for _ in range(2):
        table.france.order("muster", legion="guard")
        table.close()
        with counted() as statements:
            download(table.france)
        counts.append(len(statements))
    assert counts[0] == counts[1]


def test_an_operator_who_deletes_an_account_breaks_no_campaign(table, client):
    client.force_login(Player.without_password(name="Operator", is_staff=True, is_superuser=True))
    client.post(
        reverse("admin:players_player_delete", args=[table.france.player.pk]), {"post": "y"}
    )
    assert (table.seat("france").player, table.seat("france").bot) == (None, "caretaker")


def test_an_arena_game_gives_up_only_ones_own_moves_and_goes_on_without_a_leaver():
    ann, bob = friends("zones")
    match = Match(Game.objects.get())
    bob.move(**match.contest.form("1", match.names, None).initial)
    moves = [json.loads(download(each)["data.json"])["arena"][0]["moves"] for each in (ann, bob)]
    assert [len(each) for each in moves] == [0, 1]
    leave(ann)
    assert Game.objects.get().is_over
    assert "Ann" not in bob.read()
    leave(bob)
    assert not Game.objects.exists()


def test_the_download_has_ones_own_votes_and_only_the_reasons_that_one_wrote():
    table = Table(founder_plays="austria")
    votes = {str(table.france.player.pk): True, str(table.russia.player.pk): False}
    table.campaign.motions.create(
        turn=table.turn, mover=table.seat("france"), kind="pause", reason="Harvest", votes=votes
    )
    found = [json.loads(download(each)["data.json"])["motions"] for each in table.people.values()]
    said = [[(each["for"], each["reason"]) for each in motions] for motions in found]
    assert said == [[(True, "Harvest")], [], [(False, None)]]
