"""Using a page with nothing but its keys."""

MOST_STOPS = 80
FAULT = """async () => {
    await new Promise(requestAnimationFrame);
    const focused = document.activeElement;
    if (focused === document.body || focused.closest("#map")) return "";
    // The box that raises the panel is drawn as its label.
    const shown = focused.matches(".raiser") ? focused.labels[0] : focused;
    const style = getComputedStyle(shown), name = focused.outerHTML.slice(0, 120);
    if (style.outlineStyle === "none") return `No ring on ${name}`;
    const { x, y, width, height } = shown.getClientRects()[0];
    const top = document.elementFromPoint(x + width / 2, y + height / 2);
    return shown.contains(top) ? "" : `Something hides ${name}`;
}"""


def tab_to(page, locator):
    """Presses Tab until the element has the focus. Every stop on the way must be in plain sight."""
    page.wait_for_load_state("load")
    wanted = locator.element_handle()
    for _ in range(MOST_STOPS):
        if wanted.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
        assert page.evaluate(FAULT) == ""
    raise AssertionError(f"Tab never comes to {locator}")


def enter(page, locator, key="Enter"):
    tab_to(page, locator)
    page.keyboard.press(key)
