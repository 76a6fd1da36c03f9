"""An umpire's whole job, from a picture and a spreadsheet to an undo, in the browser alone."""

from playwright.sync_api import expect

from tests.browser.editing import build_briefing, found_campaign, start_campaign
from tests.browser.maps import attack
from tests.site.campaigns import Person, make_player


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()


def tab(page, name):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=name).click()


def military(page, state):
    tab(page, "Boards")
    return page.locator(".card").first.locator("tr", has_text=state).locator(".number")


def test_a_club_campaign_from_a_picture_to_an_undo(open_page, shot):
    umpire, france, prussia = (open_page(Person(None, make_player(n))) for n in ("Ann", "Bo", "Cy"))
    build_briefing(umpire)
    shot(umpire, "club-editor")
    found_campaign(umpire)
    for page, state in ((france, "France"), (prussia, "Prussia")):
        page.goto(umpire.get_by_label("Anyone with this link").input_value())
        press(page, f"Play {state}")
    start_campaign(umpire)

    france.reload()
    expect(france.locator("#map image")).to_be_attached()
    attack(france, "iii-corps", "advanced-guard")
    shot(france, "club-collision")
    for page in (prussia, france):
        page.reload()
        press(page, "Ready")
    expect(france.locator("#report")).to_contain_text("France has engaged Prussia at E3")

    tab(france, "Battles")
    press(france, "E3", "link")
    press(france, "Battle sheet", "link")
    expect(france.get_by_role("main")).to_contain_text("Light Cavalry")
    shot(france, "club-sheet")
    france.go_back()
    press(france, "Enter the result", "link")
    france.get_by_label("France, the attacker").check()
    france.get_by_role("textbox", name="Advanced Guard").fill("6,000")
    press(france, "See the points")
    press(france, "Send for confirmation")

    prussia.reload()
    press(prussia, "needs you", "link")
    press(prussia, "Confirm or dispute", "link")
    prussia.get_by_text("Something is wrong").click()
    prussia.get_by_label("What is wrong?").fill("We lost 4,000.")
    press(prussia, "Dispute the result")

    tab(umpire, "Umpire")
    shot(umpire, "club-console")
    umpire.get_by_role("link", name="E3", exact=True).click()
    press(umpire, "Uphold or amend it", "link")
    umpire.get_by_role("textbox", name="Advanced Guard").fill("4000")
    press(umpire, "See the points")
    umpire.get_by_label("Reason").fill("I counted the tray.")
    press(umpire, "Make it count")
    expect(military(france, "France")).to_have_text("4")

    tab(umpire, "Umpire")
    umpire.get_by_role("link", name="Undo", exact=True).click()
    umpire.get_by_label("Reason").fill("That was another table's tray.")
    umpire.get_by_role("button", name="Undo", exact=True).click()
    expect(umpire.locator(".rulings")).to_contain_text("another table's tray")
    expect(military(france, "France")).to_have_text("0")
    tab(france, "Battles")
    expect(france.get_by_role("main")).to_contain_text("E3")
    tab(prussia, "Umpire")
    expect(prussia.get_by_role("main")).to_contain_text("another table's tray")
