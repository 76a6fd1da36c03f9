"""A club's umpire at the console, on the shipped tabletop briefing."""

import re

import pytest
from playwright.sync_api import expect

from campaign_site.journal.sitting import locked
from campaign_site.turns.between import take_step
from rules.briefings import SHIPPED
from rules.field.engagements import Report
from tests.browser.maps import tap_canton
from tests.site.campaigns import Table, road_briefing
from tests.site.umpiring import rule


@pytest.fixture
def club(site):
    table = Table(SHIPPED["danube-1809"].build(3, ""), ["france", "france/2", "austria"])
    rule(table.umpire, "replace", {"seat": table.seat("bavaria").pk}, by="member", member="Tom")
    return table


def press(page, button, reason="The club agreed"):
    page.get_by_label("Reason").fill(reason)
    page.get_by_role("button", name=button, exact=True).click()


def follow(scope, name):
    scope.get_by_role("link", name=name, exact=True).click()


@pytest.mark.parametrize("phone", [False, True])
def test_an_evening_at_the_console(club, open_page, shot, phone):
    page, console = open_page(club.umpire, phone=phone), club.url("umpire:console")
    page.goto(console)
    shot(page, "console")
    follow(page, "Enter Tom's orders for Bavaria")
    page.get_by_role("button", name="Ready").click()
    expect(page.locator("#ready")).to_have_text("✓ Ready")

    page.goto(console)
    follow(page, "a corps")
    shot(page, "legions")
    follow(page, "Legrand's Division")
    page.get_by_label("Men", exact=True).fill("9000")
    shot(page, "amend-legion")
    press(page, "Amend")
    expect(page.locator(".rulings")).to_contain_text("men from 13,000 to 9,000")

    follow(page, "Raise a corps")
    tap_canton(page, "linz")
    expect(page.locator("#placed")).to_contain_text("Chosen: Linz")
    page.get_by_label("Name").fill("Landwehr")
    page.get_by_label("Serves").select_option(index=1)
    shot(page, "raise-legion")
    press(page, "Raise it")
    expect(page.locator(".rulings")).to_contain_text("Landwehr takes the field at Linz")

    follow(page, "Preview")
    expect(page.get_by_text("throwaway dice")).to_be_visible()
    shot(page, "preview")
    follow(page, "Back to the console")
    follow(page, "Close now")
    press(page, "Close the turn")
    expect(page.locator("#status")).to_contain_text(re.compile("Turn 2 "))

    page.goto(console)
    follow(page, "Undo")
    shot(page, "undo")
    press(page, "Undo", "Austria's orders were in the post")
    expect(page.locator("#status")).to_contain_text("Turn 1")
    follow(page, "The whole log")
    shot(page, "log")


def test_a_newcomer_with_no_account_takes_a_seat(club, open_page, shot):
    page = open_page(club.umpire)
    page.goto(club.url("umpire:console"))
    follow(page.get_by_role("navigation", name="Austria, Archduke Charles"), "Replace")
    shot(page, "replace")
    press(page, "Replace")
    shot(page, "console-link")
    newcomer = open_page(phone=True)
    newcomer.goto(page.get_by_label("Send this link").input_value())
    shot(newcomer, "summons")
    follow(newcomer, "Sign up to accept")
    for field, value in (("name", "Ada"), ("email", "ada@example.org"), ("password1", "x9!kq-7Tw")):
        newcomer.locator(f"main [name={field}]").fill(value)
    newcomer.locator("main form button").first.click()
    newcomer.get_by_role("button", name="Accept as Ada").click()
    expect(newcomer.locator("#status")).to_contain_text("Austria, Archduke Charles")


def test_a_counted_report_is_amended_after_seeing_what_changes(site, open_page, shot):
    table = Table(road_briefing(settings={"battles": "tabletop"}))
    table.france.march("guard", "ulm")
    table.close()
    with locked(table.campaign.slug) as sitting:
        take_step(sitting, Report("ulm", "attacker", {"hussars": 4_000}))
    page = open_page(table.umpire, phone=True, java_script_enabled=False)
    page.goto(table.url("umpire:reports"))
    follow(page, "The report of the battle at Ulm in turn 2")
    page.get_by_label("Hussars, defending").check()
    press(page, "See what would change")
    expect(page.get_by_text("Ulm belongs to Austria.")).to_be_visible()
    shot(page, "amend-report")
    page.get_by_role("button", name="Amend the report").click()
    expect(page.locator(".rulings")).to_contain_text("A report is amended")


def test_each_seat_prints_on_a4_pages_of_its_own(club, open_page, shot, tmp_path):
    def pages(url):
        page.goto(url)
        paper = page.pdf(prefer_css_page_size=True, path=tmp_path / "paper.pdf")
        assert re.search(rb"/MediaBox \[0 0 59[45][.\d]* 84[12]", paper)
        return len(re.findall(rb"/Type /Page\b", paper))

    club.close()
    page, seats = open_page(club.umpire), [seat for seat in club.sitting.seats if seat.is_human]
    apart = sum(pages(f"{club.url('umpire:print')}?as={seat.pk}") for seat in seats)
    assert pages(club.url("umpire:print_all")) == apart <= 3 * len(seats)
    phone = open_page(club.france, phone=True)
    phone.goto(club.url("umpire:print"))
    shot(phone, "print")
