"""Using the map as a finger would."""

from playwright.sync_api import expect


def bring_into_view(page, selector, canton):
    """Shows a canton, as a player would by panning, and returns the middle of something in it."""
    page.wait_for_selector(".map-frame.live")
    page.evaluate(
        "canton => document.dispatchEvent(new CustomEvent('map:show', {detail: {canton}}))", canton
    )
    box = page.locator(selector).first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap(page, selector, canton):
    page.mouse.click(*bring_into_view(page, selector, canton))


def tap_legion(page, legion):
    selector = f'#map [data-legion="{legion}"]'
    tap(page, selector, page.locator(selector).first.get_attribute("data-canton"))


def tap_canton(page, canton):
    tap(page, f'#map .cantons [data-canton="{canton}"]', canton)


def attack(page, legion, enemy):
    tap_legion(page, legion)
    expect(page.locator("#map .chosen").first).to_be_visible()
    tap_legion(page, enemy)
    expect(page.locator("#marks .arrow").first).to_be_attached()
