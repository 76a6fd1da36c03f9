"""Whole turns by keyboard and without JavaScript. `./run audit` looks at every page."""

import re

import pytest
from playwright.sync_api import expect

from rules.briefings import SHIPPED
from tests.browser.access import fits, raw_ids, serious_faults
from tests.browser.keyboard import enter
from tests.site.campaigns import Table


def alone_in(briefing, states):
    built = SHIPPED[briefing].build(states, "access")
    table = Table(built, [state := built.states[0].id])
    legion = next(each for each in table.world.legions.values() if each.state == state)
    return table, table.people[state], legion


def link(page, name):
    return page.get_by_role("link", name=name).first


def button(page, name):
    return page.get_by_role("button", name=name).first


def test_a_turn_in_europe_by_keyboard(open_page):
    table, player, legion = alone_in("europe-1805", 6)
    page = open_page(player)
    page.goto(table.url("play:game"))
    counter = page.locator(f'#map [data-legion="{legion.id}"][tabindex]')
    enter(page, counter)
    expect(page.locator("#map .reach:focus")).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.locator("#toasts")).to_contain_text(legion.name)
    expect(counter).to_be_focused()
    enter(page, button(page, "Move order 1 later"))
    expect(page.locator(".slot-row").nth(1)).to_contain_text(legion.name)
    expect(page.locator("#sheet:focus-within")).to_have_count(1)
    enter(page, button(page, "Ready"))
    expect(page.locator("#report")).to_contain_text(legion.name)


def test_an_infernal_turn_by_keyboard_on_a_narrow_screen(open_page):
    table, player, _ = alone_in("infernal", 4)
    page = open_page(player, phone=True)
    page.goto(table.url("play:needs"))
    enter(page, link(page, "Choose your avatar"))
    enter(page, button(page, "Be The Warlord"))
    expect(page.locator(".toast")).to_contain_text("The Warlord")
    enter(page, button(page, "Demand tribute"))
    expect(page.locator(".toast")).to_contain_text("Order 1")
    enter(page, link(page, "Map"))
    enter(page, page.get_by_label("Show the whole panel"), "Space")
    enter(page, button(page, "Clear order 1"))
    expect(link(page, "Add an order in slot 1")).to_be_focused()
    enter(page, button(page, "Ready"))
    expect(page.locator("#report")).to_contain_text("Your avatar: Wrath 3")


@pytest.mark.parametrize(("briefing", "states"), [("europe-1805", 6), ("infernal", 4)])
def test_a_turn_with_javascript_off(open_page, briefing, states):
    table, player, legion = alone_in(briefing, states)
    page = open_page(player, java_script_enabled=False)
    page.goto(table.url("play:game"))
    link(page, "Add an order in slot 2").click()
    link(page, legion.name).click()
    button(page, re.compile("^To ")).click()
    button(page, "Move order 2 earlier").click()
    expect(page.locator(".slot-row").first).to_contain_text(legion.name)
    if table.world.court:
        link(page, "Choose your avatar").click()
        page.get_by_text("Build your own").click()
        page.get_by_label("Old Money").uncheck()
        button(page, "Take this build").click()
        button(page, "Demand tribute").click()
        link(page, "finish your turn").click()
    button(page, "Ready").click()
    link(page, "What happened in turn 1").click()
    expect(page.locator("#report")).to_contain_text(legion.name)
    if table.world.court:
        expect(page.locator("#report")).to_contain_text("You are offered")


def test_the_audit_notices_each_kind_of_fault(chromium):
    with chromium.new_page(viewport={"width": 320, "height": 640}) as page:
        page.set_content(
            """<html lang="en"><title>Faults</title><p style="width: 400px; color: #eee">
            Held by None for mother_quill at hex-12: ['ulm']. Write to a_b@example.org.
            <code>fit_to_copy</code><button></button>"""
        )
        assert raw_ids(page) == ["None", "['", "hex-12", "mother_quill"]
        assert not fits(page)
        found = {fault.partition(":")[0] for fault in serious_faults(page)}
        assert found == {"button-name", "color-contrast"}
