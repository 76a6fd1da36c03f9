"""Only the lettering near the view is on the page, and a player must never notice."""

import pytest
from playwright.sync_api import expect

from rules.briefings.hexes import hex_briefing
from tests.browser.maps import bring_into_view
from tests.site.campaigns import Table

HEXES = hex_briefing(4, "lettering", 900)
FIRST, *_, LAST = STRONGHOLDS = [canton for canton in HEXES.cantons if canton.stronghold]


@pytest.fixture
def table(site):
    return Table(HEXES, ["aldermark"])


def look_at(page, canton):
    return bring_into_view(page, f'#map .cantons [data-canton="{canton.id}"]', canton.id)


def name_of(page, canton):
    return page.locator("#map .names").get_by_text(canton.name, exact=True)


def fort_of(page, canton):
    return page.locator(f'#map .stronghold[data-at="{canton.id}"] .glyph')


def test_names_and_strongholds_follow_the_view_and_all_come_back_for_print(open_page, table):
    page = open_page(table.people["aldermark"])
    page.goto(table.url("play:game"))
    for near, far in (FIRST, LAST), (LAST, FIRST):
        look_at(page, near)
        for part in name_of, fort_of:
            expect(part(page, near)).to_be_in_viewport()
            expect(part(page, far)).to_have_count(0)
    expect(page.locator("#map .stronghold > title")).to_have_count(len(STRONGHOLDS))
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#map .stronghold .glyph")).to_have_count(len(STRONGHOLDS))
    expect(page.locator("#map .names tspan")).to_have_count(len(HEXES.cantons))


def test_a_drag_brings_lettering_in_and_takes_none_away_until_it_ends(open_page, table):
    page = open_page(table.people["aldermark"], phone=True)
    page.goto(table.url("play:game"))
    x, y = look_at(page, FIRST)
    expect(name_of(page, FIRST)).to_be_visible()
    names = page.locator("#map .names tspan")
    before = names.count()
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 900, y - 900, steps=3)
    expect(names).not_to_have_count(before)
    expect(fort_of(page, FIRST)).to_have_count(1)
    page.mouse.up()
    expect(fort_of(page, FIRST)).to_have_count(0)


def test_names_that_would_run_together_are_left_off(open_page, table):
    page = open_page(table.people["aldermark"], phone=True)
    page.goto(table.url("play:game"))
    shown = page.locator("#map text.names:visible")
    expect(shown.first).to_be_attached()
    page.get_by_label("Show the whole map").tap()
    expect(shown).to_have_count(0)
