import pytest
from playwright.sync_api import expect

from rules.briefings import SHIPPED
from tests.browser.access import is_accessible
from tests.browser.test_arena import screens
from tests.site.campaigns import Table
from tests.site.reports.clashes import eventful_clash

PAINT = "name => getComputedStyle(document.body).getPropertyValue(name)"


@screens
def test_the_infernal_atlas_is_firelit_on_a_screen_and_not_on_paper(open_page, shot, phone):
    table = Table(SHIPPED["infernal"].build(4, "firelight"))
    page = open_page(next(iter(table.people.values())), phone=phone)
    page.goto("/")
    daylight = page.evaluate(PAINT, "--desk")
    for name in ("boards", "game"):
        page.goto(table.url(f"play:{name}"))
        shot(page, f"infernal-{name}")
        is_accessible(page)
    assert page.evaluate(PAINT, "--desk") != daylight
    page.emulate_media(media="print")
    assert page.evaluate(PAINT, "--desk") == daylight


@pytest.fixture
def table(transactional_db):
    """Asked for before `open_page`, so that the live site's clock does not race its closings."""
    return eventful_clash(theme="infernal")


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
def test_an_eventful_clash_can_be_read_on_a_phone(table, open_page, shot, script):
    page = open_page(table.france, phone=True, java_script_enabled=script)
    page.goto(table.url("play:report", 2))
    ending = page.get_by_role("row", name="Men left")
    expect(ending).to_be_visible()
    if script:
        page.set_viewport_size({"width": 320, "height": 1900})
        shot(page, "clash")
        page.get_by_role("button", name="Replay").click()
        page.get_by_role("button", name="Next step").click()
        expect(page.get_by_role("row", name="Die + level")).to_be_visible()
        expect(ending).to_be_hidden()
    else:
        expect(page.get_by_role("button", name="Replay")).to_be_hidden()
