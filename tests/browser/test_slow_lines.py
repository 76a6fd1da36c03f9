"""Requests that overtake one another, as they do on a slow connection."""

from playwright.sync_api import expect

from tests.browser.maps import tap_canton, tap_legion
from tests.site.campaigns import Table


def test_news_does_not_cancel_a_link_that_is_being_followed(open_page):
    table = Table()
    page = open_page(table.umpire)
    page.goto(table.url("play:game"))
    held = []
    page.route("**/boards/", lambda route: held.append(route))

    def bring_news(route):
        route.fulfill(headers={"HX-Refresh": "true"})

    page.route("**/news", bring_news)
    # Nothing can be asked of a page while it is being left, so it says when the news has come.
    with page.expect_console_message(lambda message: message.text == "heard"):
        page.evaluate(
            """boards => {
                location.assign(boards);
                document.addEventListener("htmx:xhr:loadend", () => console.log("heard"));
                htmx.ajax("GET", "/news");
            }""",
            table.url("play:boards"),
        )
    held[0].continue_()
    expect(page).to_have_url(table.url("play:boards"))


def test_letting_go_of_a_legion_before_its_card_comes_is_no_fault(open_page):
    table = Table()
    page = open_page(table.france)
    page.goto(table.url("play:game"))
    page.route("**/canton/*", lambda route: None)
    with page.expect_request("**/canton/*"):
        tap_legion(page, table.world.legions_of(table.world.all_commands()["france"])[0].id)
    with page.expect_event("requestfailed"):
        page.keyboard.press("Escape")
    expect(page.locator("#map .chosen")).to_have_count(0)


def test_a_bar_shows_for_as_long_as_a_save_takes(open_page):
    table = Table()
    page = open_page(table.france)
    page.goto(table.url("play:game"))
    bar = "getComputedStyle(document.body, '::after').animationName"
    saves = f"**{table.url('play:give')}"
    page.route(saves, lambda route: None)
    tap_legion(page, "guard")
    assert page.evaluate(bar) == "none"
    with page.expect_request(saves):
        tap_canton(page, "metz")
    assert page.evaluate(bar) == "waiting"
    page.unroute(saves)
    expect(page.locator("#marks .arrow")).to_have_count(1)
    assert page.evaluate(bar) == "none"
