import pytest
from playwright.sync_api import expect

from tests.browser.maps import tap_legion

# Whether each would go ahead. An event made by hand sends nothing.
SUBMIT_TWICE = """(form) => [1, 2].map(() =>
    form.dispatchEvent(new SubmitEvent("submit", {bubbles: true, cancelable: true})))"""


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_newcomer_reads_a_battle_report_after_four_clicks(open_page, shot, phone):
    page = open_page(phone=phone)
    page.goto("/")
    shot(page, "welcome")
    assert page.locator("form").evaluate(SUBMIT_TWICE) == [True, False]
    page.get_by_role("button", name="Play now").click()
    expect(page.locator(".hint")).to_contain_text("Both are ringed")
    shot(page, "first-turn")

    # No panning: the rings are on the screen as the page opens.
    ours, theirs = (ring.bounding_box() for ring in page.locator("#marks .spot").all())
    page.mouse.click(ours["x"] + ours["width"] / 2, ours["y"] + ours["height"] / 2)
    expect(page.locator("#card")).to_contain_text("men")
    shot(page, "chosen")
    page.mouse.click(theirs["x"] + theirs["width"] / 2, theirs["y"] + theirs["height"] / 2)
    expect(page.locator(".hint")).to_contain_text("Saved")
    expect(page.locator("#marks .arrow .shaft")).to_have_count(1)
    shot(page, "ordered")

    page.get_by_role("button", name="End turn").click()
    expect(page.get_by_role("heading", name="Your battles")).to_be_visible()
    expect(page.locator(".hosts").first).to_contain_text("Round 1")
    shot(page, "report")

    for tab in ("Diplomacy", "Boards", "More", "Map"):
        page.get_by_role("navigation", name="Campaign").get_by_role("link", name=tab).click()
        shot(page, tab.lower())
    tap_legion(page, "davout")
    page.get_by_role("link", name="More orders").click()
    expect(page.locator(".option").first).to_be_visible()
    shot(page, "choose")
