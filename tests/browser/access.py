from axe_playwright_python.sync_playwright import Axe

FINISH = """document.getAnimations()
    .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
    .forEach((each) => each.finish())"""


def audit(page):
    """Runs axe on the page at rest: text that is fading in would seem too faint."""
    page.evaluate(FINISH)
    return Axe().run(page)
