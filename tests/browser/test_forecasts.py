from playwright.sync_api import expect

from rules.briefings import SHIPPED
from tests.browser.access import serious_faults
from tests.browser.maps import tap_legion
from tests.site.campaigns import Table


def test_a_march_is_forecast_by_mouse_keyboard_finger_and_plain_list(open_page, shot):
    table = Table(SHIPPED["europe-1805"].build(6, ""), ["france"])
    world = table.world
    near = filter(None, map(world.at, world.board[world.legions["ney"].canton].neighbours))
    enemy = next(x for x in near if world.treaties.hostile("france", x.state))
    url = table.url("play:game")

    page = open_page(table.france)
    page.goto(url)
    told, arrows = page.locator("#foresight .told"), page.locator("#marks .arrow")
    tap_legion(page, "ney")
    page.locator(f'#map [data-legion="{enemy.id}"]').hover()
    expect(told).to_contain_text("Likely losses")
    shot(page, "forecast-hover")
    assert serious_faults(page) == []
    page.keyboard.press("Escape")
    expect(told).to_be_hidden()

    page.keyboard.press("Tab")
    page.locator('#map [data-legion="ney"]').focus()
    page.keyboard.press("Enter")
    expect(told).to_contain_text("A forecast from what you can see")
    page.locator(f'#map .reach[data-canton="{enemy.canton}"]').focus()
    expect(told).to_contain_text("Likely losses")
    expect(arrows).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.locator("#sheet .odds")).to_be_visible()
    expect(page.locator("#sheet .totals")).to_have_count(1)
    shot(page, "forecast-sheet")
    page.get_by_role("link", name="After my orders").click()
    expect(page.locator("#marks .battle")).to_be_attached()
    shot(page, "forecast-after")
    assert serious_faults(page) == []
    table.france.post("play:clear", slot=1)

    page = open_page(table.france, phone=True)
    page.goto(url)
    tap_legion(page, "ney")
    page.get_by_label("Forecast before marching").tap()
    shot(page, "forecast-chosen")
    tap_legion(page, enemy.id)
    expect(page.locator("#foresight")).to_contain_text("Likely losses")
    expect(page.locator("#marks .arrow")).to_have_count(0)
    shot(page, "forecast-first")
    page.get_by_role("button", name="March", exact=True).tap()
    expect(page.locator("#marks .arrow")).to_have_count(1)
    page.get_by_role("link", name="After my orders").tap()
    expect(page.locator(".totals")).to_be_visible()
    shot(page, "forecast-after")

    page = open_page(table.france, java_script_enabled=False)
    page.goto(table.url("play:choose") + "?legion=ney")
    expect(page.locator(".option .odds").first).to_be_visible()
    shot(page, "forecast-list")
