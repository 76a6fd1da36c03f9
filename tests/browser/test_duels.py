import re

import pytest
from playwright.sync_api import expect

from tests.browser import duels
from tests.browser.access import is_accessible
from tests.browser.test_arena import set_up, sit_down, start
from tests.site.duels.challenges import called_out


@pytest.fixture
def table(transactional_db):
    """Asked for before `open_page`, so that the live site's clock does not race its closing."""
    return called_out(theme="infernal")


def test_two_players_name_praetors_and_step_through_the_duel(table, open_page, shot):
    france, russia = open_page(table.france), open_page(table.russia, phone=True)
    for page in (france, russia):
        page.goto(table.url("play:needs"))
        page.get_by_role("link", name="Name a praetor for single combat").click()
        page.get_by_role("button", name="+1 attack").first.click()
        expect(page.locator(".pupils")).to_contain_text("Slot 1: +1 attack")
        shot(page, "duels")
        is_accessible(page)
        duels.name_praetor(page)
        shot(page, "chain")
        is_accessible(page)
        duels.chain_moves(page, "Cleave", "Parry", "Sweep", "Hex")
    table.close()
    for page in (france, russia):
        page.goto(table.url("play:game"))
        expect(page.locator("#status")).to_contain_text(re.compile("Turn 3|There is news"))
        page.goto(table.url("play:report", 2))
        assert " wins for " in duels.verdict(page)
        shot(page, "duel-report")
    russia.goto(table.url("duels:fought", 2))
    shot(russia, "duel")
    is_accessible(russia)
    russia.get_by_role("button", name="Replay step by step").click()
    expect(russia.locator("[data-verdict]")).to_be_hidden()
    russia.keyboard.press("Enter")
    russia.keyboard.press("Enter")
    expect(russia.locator("[data-step]:visible")).to_have_count(2)
    russia.get_by_role("button", name="Show all").click()
    expect(russia.locator("[data-verdict]")).to_be_visible()


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_the_pools_are_counted_as_a_chain_against_a_bot_grows(open_page, shot, script):
    page = open_page(phone=True, java_script_enabled=script)
    start(page, "Duel a bot")
    page.get_by_role("button", name="Add Feint").press("Enter")
    expect(page.locator("[data-pool=attack]")).to_contain_text("2 of 4 left")
    page.get_by_label("Move 2").select_option("hex")
    page.get_by_label("Move 3").select_option("hex")
    if not script:
        page.get_by_role("button", name="Count the cost").click()
    expect(page.locator(".overspent")).to_contain_text("−1 of 1 left")
    if script:
        shot(page, "arena-chain")
        page.get_by_role("button", name="Undo").click()
    else:
        page.get_by_label("Move 3").select_option("")
    duels.chain_moves(page)
    expect(page.locator(".duel")).to_contain_text("Feint, Hex")


def test_friends_duel_in_the_arena(open_page, shot):
    ann, bob = open_page(), open_page(phone=True)
    set_up(ann, "duel", "Friends, live", name="Ann")
    sit_down(bob, ann, "Bob")
    duels.chain_moves(bob, "Leap")
    expect(bob.locator("main")).to_contain_text("Your chain is sealed: Leap.")
    expect(ann.get_by_label("Move 1")).to_be_visible()
    shot(ann, "arena-chain")
    is_accessible(ann)
    duels.chain_moves(ann, "Sweep")
    assert duels.verdict(ann) == duels.verdict(bob) == "Mother Quill wins for Bob."
    shot(ann, "arena-duel")
