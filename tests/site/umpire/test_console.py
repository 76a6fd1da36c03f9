"""The console: who may use it, the clock, amendments, news, the preview and printouts."""

import re
from datetime import timedelta
from html import unescape

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaign_site.journal.models import Step
from campaign_site.notices.models import Notice
from campaign_site.rulings.models import Ruling
from campaign_site.turns import closing
from campaign_site.turns.tasks import sweep
from campaign_site.umpire import preview
from campaign_site.umpire.urls import ACTS, urlpatterns
from tests.site.campaigns import Table, legion, road_briefing
from tests.site.umpiring import log_of, mail_to, opened, refusal, rule, send

CLOCK = {"close", "extend", "pause", "resume", "schedule"}
OPEN = {"console", "log", "print", "summary"}
SECRET = {each.name for each in urlpatterns} - CLOCK - OPEN - {"summons"}


def statuses(person, name):
    args = ["token"] if name == "withdraw" else []
    query = {"seat": person.table.seat("russia").pk, "legion": "cossacks"}
    data = {"reason": "Mine", "token": "a", "state": "france", "glory": 9}
    return {
        person.get(f"umpire:{name}", *args, **query).status_code,
        person.post(f"umpire:{name}", *args, query=query, **data).status_code,
    } - {405}


def test_every_page_refuses_strangers_players_and_seated_umpires(db):
    table = Table(founder_plays="france")
    stranger = table.stranger()
    for name in SECRET | CLOCK | OPEN:
        assert statuses(stranger, name) == {404}, name
    for name in SECRET | CLOCK:
        assert statuses(table.austria, name) == {403}, name
    for name in SECRET:
        assert statuses(table.france, name) == {403}, name
    for name in OPEN:
        for person in (table.france, table.austria):
            assert (
                person.get(f"umpire:{name}", **{"as": table.seat("russia").pk}).status_code == 403
            )
    assert table.austria.get("umpire:console").url == table.url("umpire:log")
    assert "login" in Client().get(table.url("umpire:console")).url
    assert not Ruling.objects.exists()


def test_nothing_but_the_schedule_is_ruled_before_the_start(db):
    table = Table(start=False)
    for name in SECRET | CLOCK - {"schedule"}:
        assert statuses(table.umpire, name) == {422}, name


@pytest.mark.parametrize("junk", ["", "\0", "9" * 30, "<b>"])
def test_junk_in_any_form_is_refused_plainly(table, junk):
    table.close()
    good = {"seat": table.seat("russia").pk, "legion": "guard"}
    answers = [400] if junk == "\0" else [200, 422]
    for name in ACTS:
        query = dict.fromkeys(("seat", "legion", "report", "umpire"), junk)
        assert table.umpire.get(f"umpire:{name}", **query).status_code in answers
        if name not in ("report", "dismiss"):
            data = opened(table.umpire, name, **good)
            assert send(table.umpire, name, dict.fromkeys(data, junk), **good).status_code == 409
            assert send(table.umpire, name, data | {"reason": " "}, **good).status_code == 422
    assert not Ruling.objects.exists()


def test_a_seated_umpire_keeps_the_clock_in_public(db):
    table = Table(founder_plays="france")
    console = table.umpire.read("umpire:console")
    assert "Close now" in console and "Preview" not in console and 'id="map"' not in console
    deadline = table.turn.deadline
    rule(table.umpire, "extend", amount=3, unit="hours")
    assert table.turn.deadline == deadline + timedelta(hours=3)
    log = log_of(table.russia)
    assert deadline.isoformat() in log and table.turn.deadline.isoformat() in log
    rule(table.umpire, "pause")
    assert table.turn.due is None
    rule(table.umpire, "resume")
    assert table.turn.due > deadline + timedelta(hours=3)
    data = opened(table.umpire, "close")
    for _ in range(2):
        send(table.umpire, "close", data)
        sweep()
    assert table.turn.number == 2
    assert log_of(table.russia).count("Deadline before") == Ruling.objects.count() == 4


def test_a_form_from_an_earlier_turn_does_nothing_and_keeps_its_reason(table):
    data = opened(table.umpire, "close")
    table.close()
    response = send(table.umpire, "close", data)
    assert response.status_code == 409 and "Fair is fair" in response.text
    assert not table.turn.is_due and not Ruling.objects.exists()


def test_a_form_that_showed_a_legion_is_stale_after_any_step(table):
    data = opened(table.umpire, "legion", legion="guard")
    rule(table.umpire, "legion", {"legion": "guard"}, men=5_000)
    assert send(table.umpire, "legion", data | {"level": 3}, legion="guard").status_code == 409
    assert table.world.legions["guard"].men == 5_000


def test_glory_and_scores_count_once_and_reach_the_ledger(table):
    rule(table.umpire, "award", state="france", glory=7, reason="A <fine> charge")
    rule(table.umpire, "score", state="russia", board="political", points=-30)
    assert (table.world.states["france"].glory, table.world.states["russia"].political) == (7, 70)
    boards = table.austria.read("play:boards")
    assert "A &lt;fine&gt; charge" in boards and "amendment: Fair is fair" in boards
    assert len(mail_to(table.austria)) == 3
    assert "Nought" in refusal(table.umpire, "score", state="russia", board="glory", points=0)


def test_an_amendment_in_the_fog_reaches_only_those_affected(table):
    table.france.ready()
    pages = "umpire:log", "play:report", "umpire:print"
    rule(table.umpire, "legion", {"legion": "cossacks"}, canton="lviv", men=7_000, melee=2)
    rule(table.umpire, "owner", canton="krakow", owner="austria", reason="A gift")
    told = "Cossacks moves from Kiev to Lviv and is amended: men from 12,000 to 7,000; infantry"
    assert all(told in table.russia.read(page) for page in pages)
    assert any(told in letter for letter in mail_to(table.russia))
    assert "Krakow now belongs to Austria" in log_of(table.austria)
    assert "Cossacks" not in log_of(table.austria)
    for text in (*map(table.france.read, pages), *mail_to(table.france)):
        assert not re.search("Cossacks|Fair is fair|A gift|now belongs", text)
    assert "1 of 3 ready" in table.umpire.read("umpire:console")


def test_a_neutral_is_amended_in_sight_of_those_who_see_it(db):
    legions = [legion("guard", "france", "baden", 9_000), legion("rebels", None, "metz", 2_000)]
    table = Table(road_briefing(legions=legions))
    rule(table.umpire, "legion", {"legion": "rebels"}, men=0)
    assert "Rebels is removed" in log_of(table.france)
    assert "Rebels" not in log_of(table.russia)


def test_a_refused_amendment_says_why_on_its_form(table):
    assert "Hussars stands at Ulm" in refusal(
        table.umpire, "legion", {"legion": "guard"}, canton="ulm"
    )
    assert "must be at peace first" in refusal(
        table.umpire, "treaty", state="france", other="austria", standing="allied"
    )
    rule(table.umpire, "treaty", state="france", other="russia", standing="allied")
    assert "France and Russia are allies" in log_of(table.austria)


def test_news_goes_to_all_or_some_and_the_log_opens_at_the_end(table):
    rule(table.umpire, "announce", reason="Snow falls")
    rule(table.umpire, "announce", reason="A spy reports", readers=["russia", "austria"])
    assert "A spy" in log_of(table.russia) and "For Austria" not in log_of(table.russia)
    assert "Snow" in log_of(table.france) and "A spy" not in log_of(table.france)
    assert sum("news from the umpire" in letter for letter in mail_to(table.france)) == 1
    for state in ("austria", "russia"):
        rule(table.umpire, "drop", {"seat": table.seat(state).pk})
    assert table.world.outcome.winner == "france"
    assert "A spy" in log_of(table.france)
    assert table.umpire.get("umpire:award").status_code == 422


def test_the_log_is_paged_by_what_its_reader_may_see(table):
    Ruling.objects.bulk_create(
        Ruling(campaign=table.campaign, token=n, turn=1, summary=f"No. {n}.", readers=[state])
        for n, state in enumerate(["france", "russia"] * 30)
    )
    assert table.france.read("umpire:log").count("No. ") == 25
    assert re.findall(r"No\. (\d+)", table.france.read("umpire:log", page=2)) == list("86420")


def test_dropping_shows_its_penalties_first(table):
    seat = {"seat": table.seat("austria").pk}
    assert re.findall(r"−(\d+) Political", table.umpire.read("umpire:drop", **seat)) == ["90", "50"]
    rule(table.umpire, "drop", seat)
    assert [state.political for state in table.world.states.values()] == [10, 100, 50]


def test_a_preview_keeps_nothing_and_never_touches_the_seed(db, monkeypatch):
    table, seeds, dice = Table(humans=["france"]), [], preview.Dice
    table.france.march("guard", "ulm")
    for module in (preview, closing):
        monkeypatch.setattr(module, "Dice", lambda seed, turn: seeds.append(seed) or dice(seed))
    kept = Step.objects.count(), Notice.objects.count(), table.turn.pulse
    page = table.umpire.read("umpire:preview")
    assert "France attacked Austria at Ulm" in page and "throwaway" in page
    assert (Step.objects.count(), Notice.objects.count(), table.turn.pulse) == kept
    assert len(seeds) == 3 and not any(table.sitting.campaign.seed in seed for seed in seeds)


def test_each_printout_holds_only_its_own_state_s_knowledge(table):
    table.russia.march("cossacks", "lviv")
    table.close()
    rule(table.umpire, "announce", reason="A spy reports", readers=["russia"])
    page = table.umpire.read("umpire:print_all")
    france, _, russia = re.findall(r"<article.*?</article>", page, re.S)
    assert "Guard" in france and not re.search("Cossacks|A spy", france)
    assert "Cossacks" in russia and "A spy" in russia and "Guard" not in russia
    assert re.search("<b>Cossacks:</b> [^<]*Krakow", russia)
    assert france in table.france.read("umpire:print")
    ids = re.findall(r' id="([^"]+)"', page)
    assert len(ids) == len(set(ids))
    assert all(
        f' id="{ref}"' in russia for ref in re.findall(r'(?:"|url\()#([\w-]+-[\w-]+)', russia)
    )


@pytest.mark.parametrize("page", ["console", "log", "print_all"])
def test_queries_grow_with_neither_seats_nor_rulings(db, page):
    counts = []
    for humans, rulings in ((["france"], 1), (None, 4)):
        table = Table(humans=humans)
        for _ in range(rulings):
            rule(table.umpire, "award", state="france", glory=1)
        with CaptureQueriesContext(connection) as queries:
            table.umpire.read(f"umpire:{page}")
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_reinforcements_are_raised_once_and_out_of_the_enemys_sight(table):
    rule(table.umpire, "raise", {"canton": "lviv"}, name="Militia", serves=table.seat("russia").pk)
    (militia,) = (x for x in table.world.legions.values() if x.name == "Militia")
    assert (militia.state, militia.canton, militia.men) == ("russia", "lviv", 12_000)
    assert "Militia takes the field at Lviv with 12,000 men" in log_of(table.russia)
    assert "Militia" not in log_of(table.france) + table.france.read("play:report")
    assert table.russia.march(militia.id, "krakow").status_code == 302
    assert "not empty" in refusal(table.umpire, "raise", name="X", serves="neutral", canton="ulm")


def test_neutrals_raised_are_news_to_those_who_see_them(table):
    rule(table.umpire, "raise", {"canton": "metz"}, name="Brigands", serves="neutral")
    assert "Brigands" in log_of(table.france) and "Brigands" not in log_of(table.russia)


def test_a_legion_is_transferred_to_another_command_in_secret(db):
    states = [{"id": "france", "commands": ["Main", "Flank"]}, {"id": "austria"}, {"id": "russia"}]
    table = Table(road_briefing(states=states, settings={"fog": False}))
    rule(table.umpire, "transfer", {"legion": "guard"}, command=2)
    assert table.world.legions["guard"].command == 2
    assert "Guard passes to france, Flank" in log_of(table.france)
    assert "Guard" not in log_of(table.austria)


def test_the_umpire_can_make_this_turn_the_last(table):
    table.france.ready()
    rule(table.umpire, "ending", last_turn=1, overtime=0)
    assert "turn 1 is now the last." in log_of(table.russia)
    assert not table.france.get("play:game").context["desk"].sheet.ready
    assert "This closing ends the campaign," in table.umpire.read("umpire:close")
    table.close()
    assert "its chronicle is written" in log_of(table.umpire)


def test_the_console_follows_a_closing(table):
    asked = re.search(r'hx-get="([^"]*pulse[^"]*)"', table.umpire.read("umpire:console"))[1]
    table.close()
    headers = {"HX-Request": "true", "HX-Current-URL": table.url("umpire:console")}
    assert table.umpire.client.get(unescape(asked), headers=headers)["HX-Refresh"]
