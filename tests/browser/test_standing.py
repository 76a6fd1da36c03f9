from playwright.sync_api import expect

from campaign_site.players.models import Player
from tests.browser.access import audit
from tests.site.campaigns import Table
from tests.site.standing.endings import finish, short_table


def test_a_winner_finds_their_standing_makes_a_token_and_leaves(open_page, shot):
    finish(won := short_table())
    running = Table(name="The next war")
    running.campaign.seats.filter(state__key="austria").update(player=won.france.player)

    def look(page, name):
        shot(page, name)
        assert audit(page).violations_count == 0, name

    for phone in (False, True):
        page = open_page(won.france, phone=phone)
        page.goto("/")
        look(page, "home")
        page.get_by_role("link", name="Leaderboards").click()
        expect(page.get_by_text("Your place is 1 of 3")).to_be_visible()
        look(page, "leaderboard")
        page.get_by_role("link", name="Your record").click()
        expect(page.get_by_text("Glory honour")).to_be_visible()
        look(page, "profile")
        page.goto("/accounts/profile/")
        look(page, "account")
        page.get_by_role("link", name="API tokens").click()
        page.get_by_label("Name a new token").fill("Berthier")
        page.get_by_role("button", name="Make a token").click()
        assert page.get_by_label("Your new token").input_value().startswith("regency_")
        look(page, "tokens")
        page.goto("/accounts/profile/")
        page.get_by_role("link", name="Delete your account").click()
        look(page, "farewell")

    with page.expect_download() as download:
        page.get_by_role("button", name="Download your data").click()
    assert download.value.suggested_filename == "regency.zip"
    page.get_by_label("to confirm").fill("delete")
    page.get_by_role("button", name="Delete my account").click()
    expect(page.get_by_text("Your account is deleted.")).to_be_visible()
    assert not Player.objects.filter(pk=won.france.player.pk).exists()
