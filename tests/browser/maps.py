"""Using the map as a finger would."""

from playwright.sync_api import expect


def tap(page, selector, canton):
    """Brings a canton into view, as a player would by panning, and taps something in it."""
    page.wait_for_selector(".map-frame.live")
    page.evaluate(
        "canton => document.dispatchEvent(new CustomEvent('map:show', {detail: {canton}}))", canton
    )
    box = page.locator(selector).first.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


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
