import re

import pytest

from campaign_site.journal.pages import WATCHED
from rules.world.catalogue.purse import Purse
from tests.site.campaigns import ROAD, Table
from tests.site.court.courts import amend, court_table, give, hand
from tests.site.hiding import HIDDEN, change_legion
from tests.site.press.intrigues import intrigue, pages_of
from tests.site.press.talking import (
    WATCHING,
    addresses,
    allied,
    arrange,
    poll,
    poll_of,
    say,
    spectator,
    walk,
)
from tests.site.queries import counted

# PostgreSQL streams a long result through a cursor.
READS = re.compile(r'(DECLARE "\w+" NO SCROLL CURSOR (WITH HOLD )?FOR )?SELECT')


@pytest.mark.parametrize("signed_in", [False, True])
def test_a_spectator_opens_the_public_pages_and_changes_nothing_on_any_url(table, signed_in):
    table.close()
    watcher, opened = spectator(table, signed_in=signed_in), set()
    for name, address in addresses(table, channel="public"):
        if table.campaign.slug not in address:
            continue
        with counted() as run:
            posted = watcher.client.post(address, {"turn": table.turn.pk, "text": "Hi", "ready": 1})
            if watcher.client.get(address, {"id": "ulm"}).status_code == 200:
                opened.add(name)
        assert posted.status_code != 200, name
        assert [sql for sql in run if not READS.match(sql)] == [], name
    # It has no picture or court, and no chronicle or battle yet.
    lacking = {name for name in WATCHED if name.startswith(("court:", "duels:"))}
    assert opened == WATCHED - lacking - {"play:picture", "chronicle:read", "tabletop:fought"}
    assert watcher.get("play:game", **{"as": table.seat("france").pk}).status_code == 403
    for channel in ("alliance", "umpire", "state-france"):
        assert watcher.get("press:conversation", channel).status_code == 404


def test_a_spectators_links_all_work_and_show_no_secret(table):
    say(table.france, "public", "On to [[Ulm]]")
    table.france.march("guard", "ulm")
    table.close()
    table.france.ready()
    found = walk(spectator(table), [table.url("play:game")])
    pages = {address: page for address, page in found.items() if address.startswith("/campaigns/")}
    assert [address for address, page in pages.items() if page.status_code != 200] == []
    text = " ".join(page.text for page in pages.values())
    assert "On to <a" in text
    assert "The battle at Ulm" in text
    campaign = table.campaign
    for secret in (campaign.invitation, campaign.seed, "pulse=", " ready<", "Guard"):
        assert secret not in text


def seen_by(watcher, meddle):
    table = watcher.table
    starts = [table.url("play:game"), *(f"{table.url('play:canton')}?id={each}" for each in ROAD)]
    with table.supposing():
        address = poll_of(watcher)
        meddle(table)
        seen = [poll(watcher, address).text, pages_of(watcher, *starts)]
        table.close()
        seen.append(pages_of(watcher, *starts))
    return seen


def test_no_hidden_fact_changes_what_a_spectator_is_sent(db):
    watcher = spectator(allied())
    plain = seen_by(watcher, lambda table: None)
    hidden = HIDDEN | {
        "talk": intrigue,
        "a legion at the front": change_legion("guard", men=3_000),
        "ready": lambda table: table.france.ready(),
        "failed orders": lambda table: table.france.order("leave_alliance"),
    }
    for fact, meddle in hidden.items():
        assert seen_by(watcher, meddle) == plain, fact
    assert seen_by(watcher, lambda table: say(table.france, "public", "Hello")) != plain


def test_a_spectator_sees_the_bazaar_and_no_household(db):
    watcher = spectator(court_table())

    def scheme(table):
        amend(table, "france", treasury=Purse(5, 6, 7, 8), powers={"deceit": 3})
        hand(table, "france", "praetor", "mother_quill")
        give(table.france, "demand_tribute")

    plain = seen_by(watcher, lambda table: None)
    assert "In the bazaar" in watcher.read("court:hall")
    assert watcher.table.url("court:hall") in plain[1]
    assert seen_by(watcher, scheme) == plain


def test_the_umpire_gives_replaces_and_withdraws_the_link(table):
    stranger = table.stranger()
    assert stranger.get("press:watch", WATCHING).status_code == 404
    assert table.france.post("press:spectators", allow="").status_code == 403
    watcher = spectator(table, signed_in=True)
    assert table.url("press:watch", WATCHING) in table.france.read("play:about")
    assert watcher.client.get(Table().url("play:game")).status_code == 404

    table.umpire.post("press:spectators", allow="")
    assert watcher.get("play:game").status_code == 404
    watcher.get("press:watch", table.sitting.campaign.watching)
    assert "Watching" in watcher.read("play:game")
    table.umpire.post("press:spectators", stop="")
    assert watcher.get("play:game").status_code == 404


def test_a_player_who_follows_the_link_keeps_their_seat(table):
    arrange(table, watching=WATCHING)
    table.france.get("press:watch", WATCHING)
    assert "Guard" in table.france.read("play:game")
    assert table.france.march("guard", "ulm").status_code == 302


def test_there_is_nothing_to_watch_before_the_start(db):
    watcher = spectator(Table(start=False), signed_in=True)
    assert "still gathering" in watcher.read("press:watch", WATCHING)
    watcher.client.cookies["watching"] = WATCHING
    assert watcher.get("play:about").status_code == 404
