"""Substitutes, co-umpires, members with no account, and orders given in another's place."""

import json
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from campaign_site.journal.models import Turn
from campaign_site.orders.sheets import read_sheets
from campaign_site.turns.tasks import sweep
from campaign_site.umpire.models import Summons
from rules.briefings import SHIPPED
from tests.site.campaigns import Table
from tests.site.umpiring import log_of, mail_to, refusal, rule


def at(table, command):
    return {"seat": table.seat(command).pk}


def offer(table, command):
    rule(table.umpire, "replace", at(table, command), reason="Gone to sea")
    return Summons.objects.get(seat=table.seat(command)).token


def appoint(table):
    rule(table.umpire, "invite")
    deputy = table.stranger()
    deputy.post("umpire:summons", Summons.objects.get(seat=None).token)
    return deputy


def proxy(table, command, name="play:give", **data):
    return table.umpire.post(name, query={"as": table.seat(command).pk}, **data)


def march(legion, *path):
    return json.dumps({"order": "march", "legion": legion, "path": path})


def test_a_substitute_gets_the_history_and_time_and_the_predecessor_nothing(table):
    table.russia.march("cossacks", "lviv")
    table.close()
    table.russia.march("cossacks", "krakow")
    table.russia.ready()
    Turn.objects.filter(closed=None).update(deadline=timezone.now() + timedelta(minutes=5))
    token, newcomer = offer(table, "russia"), table.stranger()
    assert token in table.umpire.read("umpire:console") and token not in log_of(table.france)
    assert "Sign up to accept" in Client().get(table.url("umpire:summons", token)).text
    assert "login" in Client().post(table.url("umpire:summons", token)).url
    assert "Accept as" in newcomer.read("umpire:summons", token)
    assert table.seat("russia").player == table.russia.player

    for _ in range(2):
        assert newcomer.post("umpire:summons", token).url == table.url("umpire:summary")
    assert "Cossacks" in newcomer.read("play:report", 1)
    sheet = read_sheets(table.sitting)[table.seat("russia").pk]
    assert sheet.bodies and not sheet.ready
    assert table.turn.due > timezone.now() + timedelta(hours=47)
    assert log_of(table.france).count("takes over Russia") == 1
    assert table.russia.get("play:game").status_code == 404
    [letter] = mail_to(table.russia)
    assert "You no longer play Russia" in letter and "Gone to sea" in letter
    assert table.stranger().post("umpire:summons", token).status_code == 410


@pytest.mark.parametrize("end", ["expiry", "withdrawal", "another link", "a bot"])
def test_a_link_stops_working(table, end):
    token = offer(table, "russia")
    if end == "expiry":
        Summons.objects.update(expires=timezone.now())
    elif end == "withdrawal":
        table.umpire.post("umpire:withdraw", token)
    elif end == "another link":
        offer(table, "russia")
    else:
        rule(table.umpire, "replace", at(table, "russia"), by="bot")
    newcomer = table.stranger()
    assert newcomer.get("umpire:summons", token).status_code == 410
    assert newcomer.post("umpire:summons", token).status_code == 410


def test_a_link_opens_only_its_own_campaign(table):
    assert Table().stranger().post("umpire:summons", offer(table, "russia")).status_code == 410


def test_nobody_who_has_seen_another_map_takes_a_seat(table):
    former = appoint(table)
    rule(table.umpire, "dismiss", {"umpire": former.player.pk})
    rule(table.umpire, "replace", at(table, "france"), by="bot")
    token = offer(table, "russia")
    for person, cause in (
        (table.umpire, "the whole map"),
        (former, "the whole map"),
        (table.france, "the map of France"),
        (table.austria, "hold a seat"),
    ):
        assert cause in person.post("umpire:summons", token).text
    assert table.seat("russia").player == table.russia.player
    name = table.france.player.name.upper()
    assert "has seen" in refusal(
        table.umpire, "replace", at(table, "russia"), by="member", member=name
    )
    table.france.post("umpire:summons", offer(table, "france"))
    assert table.seat("france").player == table.france.player


def test_a_co_umpire_has_every_power_until_removed(table):
    deputy = appoint(table)
    rule(deputy, "award", state="france", glory=1)
    assert "Cossacks" in deputy.read("play:game")
    rule(deputy, "invite")
    assert "already" in table.france.post("umpire:summons", Summons.objects.get().token).text
    assert deputy.get("umpire:dismiss", umpire=deputy.player.pk).status_code == 422
    rule(table.umpire, "dismiss", {"umpire": deputy.player.pk})
    assert deputy.get("umpire:console").status_code == 404 and not Summons.objects.exists()


def test_a_seated_umpire_who_is_replaced_does_not_rise_above_the_fog(table):
    table.campaign.umpires.add(table.france.player)
    rule(table.umpire, "replace", at(table, "france"), by="bot")
    assert table.france.get("play:game").status_code == 404


def test_orders_in_a_player_s_place_need_a_reason_each_turn(table):
    order = march("cossacks", "lviv")
    assert proxy(table, "russia", order=order).status_code == 422
    assert proxy(table, "russia", "play:ready", ready="1").status_code == 422
    assert "reason first" in table.umpire.read("play:game", **{"as": table.seat("russia").pk})
    rule(table.umpire, "mandate", at(table, "russia"), reason="Phoned in")
    assert proxy(table, "russia", order=order).status_code == 302
    assert "Phoned in" in log_of(table.russia) and "Phoned in" in mail_to(table.russia)[-1]
    assert "Phoned in" not in log_of(table.france)
    table.close()
    assert table.world.legions["cossacks"].canton == "lviv"
    assert proxy(table, "russia", order=march("cossacks", "kiev")).status_code == 422


def test_the_console_asks_for_a_member_s_orders(table):
    assert "name" in refusal(table.umpire, "replace", at(table, "russia"), by="member")
    rule(table.umpire, "replace", at(table, "russia"), by="member", member="Old Tom")
    assert "Enter Old Tom" in table.umpire.read("umpire:console")
    proxy(table, "russia", order=march("cossacks", "lviv"))
    proxy(table, "russia", "play:ready", ready="1")
    assert "Enter Old Tom" not in table.umpire.read("umpire:console")
    table.france.ready(), table.austria.ready(), sweep()
    assert table.world.legions["cossacks"].canton == "lviv"


def test_the_console_names_a_silent_player(table):
    table.close(), table.close()
    assert "has missed 2 turns as Russia" in table.umpire.read("umpire:console")


def test_a_bot_drops_its_predecessor_s_orders_and_obeys_the_umpire_s(table):
    table.russia.march("cossacks", "lviv")
    rule(table.umpire, "replace", at(table, "russia"), by="bot")
    assert not read_sheets(table.sitting)[table.seat("russia").pk].has_spoken
    proxy(table, "russia", order=march("cossacks", "lviv", "kiev"))
    table.close()
    assert '"path":["lviv","kiev"]' in bytes(table.turn.head.input).decode()


def test_a_club_shares_france_and_regroups(db):
    table = Table(SHIPPED["danube-1809"].build(3, ""))
    world, second = table.world, table.people["france/2"]
    corps = world.legions_of(table.seat("france/2").command)[0]
    free = next(
        canton
        for canton in world.board[corps.canton].neighbours
        if not world.at(canton) and world.owners.get(canton) == "france"
    )
    assert table.france.march(corps.id, free).status_code == 422
    assert second.order("offer_peace", target="austria").status_code == 422
    assert second.order("detach", legion=corps.id, to=free, men=4_000).status_code == 302
    table.close()
    detachment = table.world.at(free)
    assert (detachment.men, detachment.command) == (4_000, 2)
    assert second.order("merge", legion=detachment.id, into=corps.id).status_code == 302
    table.close()
    assert table.world.at(free) is None and table.world.legions[corps.id].values == corps.values
