import os
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from rules.briefings import SHIPPED
from tests.browser.maps import attack
from tests.site.campaigns import Table


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_battle_on_the_danube_is_fought_disputed_and_ruled_on(open_page, shot, phone):
    table = Table(SHIPPED["danube-1809"].build(3, ""), name="The Danube, 1809")
    austria, bavaria, umpire = (
        open_page(person, phone=phone) for person in (table.austria, table.bavaria, table.umpire)
    )
    austria.goto(table.url("play:game"))
    attack(austria, "hohenzollern", "deroy")
    # Oudinot is two days from Mainburg, and marches to the guns in a later phase.
    table.people["france/2"].order("march", slot=2, legion="oudinot", path=["pfaffenhofen"])
    table.close()

    bavaria.goto(table.url("play:needs"))
    press(bavaria, "battle at Mainburg", "link")
    bavaria.get_by_label("Date and time").fill(f"{timezone.now() + timedelta(days=9):%F}T19:30")
    bavaria.get_by_label("Where").fill("The club room")
    shot(bavaria, "engagement")
    press(bavaria, "Book this date")
    press(bavaria, "Battle sheet", "link")
    expect(bavaria.locator(".force", has_text="Oudinot")).to_contain_text(
        "guns from the south-west"
    )
    expect(bavaria.locator(".force", has_text="Hohenzollern")).to_contain_text(
        "Attacks from the east"
    )
    shot(bavaria, "sheet")
    folder = os.environ.get("REGENCY_SHOTS")
    pdf = bavaria.pdf(prefer_css_page_size=True, path=folder and Path(folder) / "sheet.pdf")
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1
    assert re.search(rb"/MediaBox \[0 0 59[45]\S* 84[12]", pdf)

    # The rest of the campaign plays on, past the turn that would have settled it.
    table.france.march("morand", "neumarkt")
    for _ in range(3):
        table.close()
    assert table.world.legions["morand"].canton == "neumarkt"

    austria.goto(table.url("tabletop:battles"))
    shot(austria, "battles")
    press(austria, "Mainburg", "link")
    press(austria, "Enter the result", "link")
    austria.get_by_label("Austria, the attacker").check()
    austria.get_by_role("textbox", name="Hohenzollern").fill("1,200")
    austria.get_by_role("textbox", name="Deroy").fill("4 500")
    shot(austria, "result")
    press(austria, "See the points")
    press(austria, "Change it")
    austria.get_by_role("textbox", name="Oudinot").fill("600")
    press(austria, "See the points")
    expect(austria.locator(".points tr", has_text="Austria")).to_contain_text("+5−10")
    shot(austria, "check")
    press(austria, "Send for confirmation")

    bavaria.goto(table.url("play:needs"))
    press(bavaria, "Confirm or dispute", "link")
    bavaria.get_by_text("Something is wrong").click()
    bavaria.get_by_label("What is wrong?").fill("Deroy lost 2,500, not 4,500.")
    shot(bavaria, "dispute")
    press(bavaria, "Dispute the result")

    umpire.goto(table.url("umpire:console"))
    shot(umpire, "console")
    umpire.get_by_role("link", name="Mainburg", exact=True).click()
    shot(umpire, "disputed")
    press(umpire, "Uphold or amend it", "link")
    umpire.get_by_role("textbox", name="Deroy").fill("2500")
    press(umpire, "See the points")
    umpire.get_by_label("Reason").fill("The casualty tray had 25 figures.")
    press(umpire, "Make it count")
    expect(umpire.get_by_role("main")).to_contain_text("1,200 men to their 3,100")
    assert table.world.legions["hohenzollern"].canton == "mainburg"

    bavaria.goto(umpire.url)
    bavaria.get_by_text("Appeal for Glory", exact=True).click()
    bavaria.get_by_label("The deed").fill("Deroy held the bridge until dusk.")
    press(bavaria, "Make the appeal")
    austria.goto(umpire.url)
    press(austria, "Vote for")
    shot(austria, "vote")
    umpire.reload()
    umpire.get_by_label("Reason").fill("Both sides agree.")
    shot(umpire, "appeal")
    press(umpire, "Rule on the appeal")
    expect(umpire.get_by_role("main")).to_contain_text("Granted: 1 Glory")
