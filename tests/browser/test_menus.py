import pytest
from playwright.sync_api import expect

from rules.briefings import SHIPPED
from tests.browser.access import serious_faults
from tests.site.campaigns import Table


@pytest.mark.parametrize("has_script", [True, False])
def test_an_order_is_given_from_a_menu_that_was_closed(open_page, shot, has_script):
    table = Table(SHIPPED["europe-1805"].build(6, ""), ["france"])
    page = open_page(table.france, phone=has_script, java_script_enabled=has_script)
    page.goto(table.url("play:choose") + "?legion=ney&slot=2")
    menu = page.locator("#menu-forced_march")
    expect(menu.locator("button")).to_have_count(0)
    menu.locator("summary").press("Enter")
    if has_script:
        expect(menu.locator("summary")).to_be_focused()
    else:
        shot(page, "menu-unfilled")
        menu.get_by_role("link", name="List these orders").click()
    expect(menu.locator("button").first).to_contain_text("Forcing the pace")
    shot(page, "menu-filled")
    if has_script:
        assert serious_faults(page) == []
    menu.locator("button").first.click()
    expect(page.locator("#sheet .slot-row").nth(1)).to_contain_text("force-marches")
