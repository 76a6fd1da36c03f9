import re
from html import unescape

import pytest

from campaign_site.gazette.models import Recollection
from campaign_site.journal.sitting import locked
from campaign_site.turns.between import take_step
from rules.politics.resigning import Resign
from tests.site.campaigns import Table, legion, road_briefing
from tests.site.played import play, short_war
from tests.site.press.talking import spectator
from tests.site.queries import counted
from tests.site.reading import text_of
from tests.site.umpiring import rule


def front_page(person, *number):
    return re.search(
        r'(?s)<div class="gazette">.*?\n</div>\n', person.read("gazette:issue", *number)
    )[0]


def read(person, *number):
    return unescape(text_of(front_page(person, *number)))


def lead(person, *number):
    return re.search(r"<h2>(.*?)</h2>", front_page(person, *number))[1]


def test_there_is_no_issue_until_its_turn_has_closed(table):
    assert "The first issue goes to press" in table.france.read("gazette:issue")
    assert table.france.get("gazette:issue", 1).status_code == 404
    table.close()
    assert table.url("gazette:issue", 1) in table.france.read("play:report")
    assert [table.france.get("gazette:issue", n).status_code for n in (0, 1, 2)] == [404, 200, 404]
    assert table.stranger().get("gazette:issue").status_code == 404


def test_everyone_reads_the_same_page_and_it_names_no_legion(db):
    table = short_war()
    readers = table.france, table.russia, table.umpire, spectator(table)
    (page,) = {front_page(reader, 1) for reader in readers}
    assert "Ulm" in lead(table.russia, 1) and "3,000" in page and "9,000" in page
    assert "Guard" not in page and "Hussars" not in page
    table.close()
    assert front_page(table.russia, 1) == page


def test_secrets_and_the_seed_change_no_word(db):
    tables = Table(), Table()
    tables[1].russia.march("cossacks", "lviv")
    tables[1].austria.march("grenadiers", "vienna")
    pages = set()
    for table in tables:
        table.france.march("guard", "ulm")
        table.close()
        pages.add(front_page(table.france).replace(table.campaign.slug, ""))
    assert len(pages) == 1


def test_a_battles_map_colours_strongholds_alone(table):
    table.france.march("guard", "ulm")
    table.close()
    before = front_page(table.russia)
    table.rewrite(lambda world: world.owners.update(linz="russia", baden="russia"))
    assert front_page(table.russia) == before
    table.rewrite(lambda world: world.owners.update(vienna="russia"))
    assert front_page(table.russia) != before


def stalemate(**settings):
    legions = [legion(key, state, at, 90_000, melee=2) for key, state, at in ARMIES]
    return Table(road_briefing(legions=legions, settings=settings))


ARMIES = ("guard", "france", "baden"), ("hussars", "austria", "ulm")


def attack(table, times=1):
    for _ in range(times):
        table.france.march("guard", "ulm")
        table.close()


def test_it_remembers_a_third_battle_and_forgets_one_undone(db):
    table = stalemate()
    attack(table, 3)
    third = re.compile("third battle|three battles")
    assert third.search(read(table.russia)) and not third.search(read(table.russia, 2))
    assert len({lead(table.russia, number) for number in (1, 2, 3)}) == 3
    attack(table)
    assert re.search("fourth battle|four battles", read(table.russia))
    second = table.sitting.live_steps.get(turn=2)
    rule(table.umpire, "undo", first=second.number)
    assert table.turn.number == 2 and table.russia.get("gazette:issue", 2).status_code == 404
    table.france.post("play:clear", slot=1)
    table.close()
    attack(table, 2)
    assert third.search(read(table.russia, 4)) and not third.search(read(table.russia, 3))


def test_a_war_on_a_former_ally_leads_the_page(db):
    table = Table(road_briefing(alliances=[["france", "russia"]]))
    table.russia.order("leave_alliance")
    table.close()
    table.russia.order("declare_war", target="france")
    table.france.march("guard", "ulm")
    table.close()
    assert lead(table.austria) in ("Perfidy of Russia", "Russia turns its guns on France")
    assert re.search("(ally until|as lately as) turn 1", read(table.austria))


def test_an_event_with_no_story_keeps_its_plain_sentence(table):
    table.france.order("propose_alliance", target="russia")
    table.close()
    assert "France proposed an alliance to Russia." in read(table.austria)


def test_an_end_between_closings_gets_its_issue(table):
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, Resign("austria"))
        take_step(sitting, Resign("russia"))
    assert "France had no rival left" in read(table.france)


def test_a_late_issue_reads_no_more_of_the_journal_than_an_early_one(db):
    table = play(stalemate(last_turn=300, declarations=False), 200)
    read(table.russia)
    assert Recollection.objects.count() == 199
    costs = []
    for number in (3, 199):
        with counted() as run:
            read(table.russia, number)
        costs.append(len(run))
        assert sum('"journal_step"."events"' in sql for sql in run) == 1
    assert costs[0] == costs[1]
    play(table, 1)
    read(table.russia)
    assert Recollection.objects.count() == 200


def test_only_the_umpires_public_news_is_printed(table):
    rule(table.umpire, "announce", reason="Snow closes the passes")
    rule(table.umpire, "announce", reason="A spy is at court", readers=["france"])
    table.close()
    assert "Snow closes the passes" in read(table.france) and "spy" not in read(table.france)


def test_a_dispatch_is_secret_until_printed_and_stays_text(table):
    table.france.post("gazette:dispatch", text="A first draft")
    table.france.post("gazette:dispatch", text="<b>Vienna</b>\r\nby spring")
    table.russia.post("gazette:dispatch", text="Withdrawn")
    table.russia.post("gazette:dispatch", text=" ")
    assert "by spring" in table.france.read("gazette:issue")
    for other in (table.austria, table.umpire):
        assert "by spring" not in other.read("gazette:issue")
    as_france = {"as": table.seat("france").pk}
    assert "by spring" not in table.umpire.read("gazette:issue", **as_france)
    assert table.umpire.post("gazette:dispatch", text="Hi", query=as_france).status_code == 422
    table.close()
    assert "<b>Vienna</b> by spring France" in read(table.austria)
    assert "draft" not in read(table.austria) and "Withdrawn" not in read(table.austria)


@pytest.mark.parametrize("text", ["word " * 81, "a\0b"])
def test_a_bad_dispatch_is_refused(table, text):
    assert table.france.post("gazette:dispatch", text=text).status_code == 422
    table.close()
    assert "<blockquote" not in front_page(table.france)


def test_a_dispatch_too_late_for_its_issue_is_handed_back(table):
    stale = table.turn.pk
    table.close()
    response = table.france.post("gazette:dispatch", text="Too late", turn=stale)
    assert response.status_code == 422 and "gone to press" in response.text
    assert "Too late</textarea>" in response.text


def test_an_undo_keeps_the_reopened_turns_dispatch_and_drops_later_ones(table):
    table.france.post("gazette:dispatch", text="On to Ulm")
    table.close()
    table.france.post("gazette:dispatch", text="Ulm is ours")
    rule(table.umpire, "undo")
    table.close()
    table.close()
    assert "On to Ulm" in read(table.russia, 1) and "Ulm is ours" not in read(table.russia, 2)


def test_a_campaign_with_no_messages_takes_no_dispatches(table):
    table.campaign.talk = "none"
    table.campaign.save(update_fields=["talk"])
    assert "<textarea" not in table.france.read("gazette:issue")
    assert table.france.post("gazette:dispatch", text="Psst").status_code == 422
