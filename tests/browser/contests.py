"""Steps on the contests' boards, wherever they are shown."""

from playwright.sync_api import expect


def cell(page, name):
    """Such as "front1": a line, and a file from 0 on the left wing."""
    return page.locator(f"[data-cell={name}] button")


def press(locator):
    """With a finger, on a screen that has touch."""
    locator.tap() if locator.page.evaluate("navigator.maxTouchPoints") else locator.click()


def centre_of(locator):
    box = locator.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def drag(page, start, end):
    page.locator(".by-cell").scroll_into_view_if_needed()
    first, last = centre_of(cell(page, start)), centre_of(cell(page, end))
    if page.evaluate("navigator.maxTouchPoints"):
        screen = page.context.new_cdp_session(page)
        for kind, points in (("touchStart", [first]), ("touchMove", [last]), ("touchEnd", [])):
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    else:
        page.mouse.move(**first)
        page.mouse.down()
        page.mouse.move(**last, steps=3)
        page.mouse.up()


def take_advice(page):
    press(page.get_by_role("button", name="Ask the coach"))
    press(page.get_by_role("button", name="Take this deployment"))


def deploy(page, formation=None, *, coached=False):
    """Sends the brigades as they stand, in a formation, or as the coach suggests."""
    if formation:
        press(page.get_by_role("button", name=formation))
    if coached:
        take_advice(page)
    press(page.locator("[data-send]"))


def verdict(page):
    """Of a zone battle, without waiting for it to play out."""
    expect(page.locator("[data-battle]:not([data-watch])")).to_be_visible()
    page.locator("[data-battle]").evaluate("battle => battle.finish?.()")
    return page.locator("[data-verdict]").inner_text()


def choose(page, move=None, target=None):
    """Makes a standoff move such as "gain", "attack 2" or "guess 0", or else the first offered."""
    form = page.locator(".choosing")
    button = form.locator(f"[value='{move}']" if move else "button:enabled").first
    if button.get_attribute("value").startswith("attack"):
        form.get_by_role("radio", name=target).first.check()
    press(button)
