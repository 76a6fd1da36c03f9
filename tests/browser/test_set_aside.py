from django.utils import timezone
from playwright.sync_api import expect

from campaign_site.journal.models import Turn
from tests.site.campaigns import Table


def test_an_umpire_has_a_campaign_that_was_set_aside_try_again(open_page, shot):
    table, now = Table(), timezone.now()
    table.turn.change(failures=Turn.MOST_FAILURES, deadline=now, paused=now, due=None)
    for person, phone in ((table.france, True), (table.umpire, False)):
        page = open_page(person, phone=phone)
        page.goto(table.url("play:game"))
        page.get_by_role("link", name="Could not be closed", exact=True).click()
        expect(page.get_by_text("every saved order is kept")).to_be_visible()
        shot(page, "set-aside")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#status")).to_contain_text("Turn 2")
