import pytest
from playwright.sync_api import expect

from campaign_site.notices.unsubscribing import Subscription
from tests.site.campaigns import Table


@pytest.mark.parametrize("phone", [False, True])
def test_choosing_mail_and_unsubscribing(open_page, shot, phone):
    table = Table()
    page = open_page(table.umpire, phone=phone)
    page.goto(Subscription(table.umpire.player.pk, ["turns"]).url)
    shot(page, "unsubscribe")
    page.get_by_role("button", name="Unsubscribe").click()
    page.get_by_role("link", name="choose what mail you get").click()
    expect(page.get_by_label("Turn reports")).to_have_value("off")
    page.get_by_label("Turn reports").select_option("digest")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    expect(page.get_by_label("Turn reports")).to_have_value("digest")
    shot(page, "preferences")
    page.goto(table.url("heralds:webhook"))
    page.get_by_label("Webhook URL").fill("our channel")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("That is not a Discord webhook")).to_be_visible()
    shot(page, "discord")
