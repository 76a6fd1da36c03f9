from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone
from msgspec.structs import replace
from playwright.sync_api import expect

from rules.briefings import SHIPPED
from tests.browser.access import serious_faults
from tests.browser.maps import attack, tap_canton, tap_legion
from tests.site.campaigns import Table


def sign_up(page, name):
    page.get_by_role("link", name="Sign up").last.click()
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Email").fill(f"{name.lower()}@example.org")
    page.get_by_label("Password").fill("a-long-march-to-vienna")
    page.get_by_role("button", name="Sign Up").click()


@pytest.fixture
def europe_for_two(monkeypatch):
    """Europe with no bots in it, so that what the two players do decides who wins."""
    europe = SHIPPED["europe-1805"]
    whole, two = europe.build(6, ""), ("france", "austria")
    briefing = replace(
        whole,
        states=tuple(state for state in whole.states if state.id in two),
        cantons=tuple(c if c.owner in two else replace(c, owner=None) for c in whole.cantons),
        legions=tuple(legion for legion in whole.legions if legion.state in two),
        alliances=(),
        never_allied=(),
        wars=(two,),
    )
    monkeypatch.setitem(SHIPPED, "europe-1805", europe._replace(build=lambda *_: briefing))


def test_two_players_sign_up_and_play_to_a_winner(europe_for_two, open_page, shot):
    founder, friend = open_page(), open_page(phone=True, timezone_id="Asia/Tokyo")
    founder.goto("/")
    sign_up(founder, "Ney")
    founder.get_by_role("link", name="New campaign").click()
    founder.get_by_label("Name").fill("The Third Coalition")
    founder.get_by_label("Time for a turn").fill("5 minutes")
    founder.get_by_text("Length and battles").click()
    founder.get_by_label("Last turn").fill("2")
    shot(founder, "new")
    founder.get_by_role("button", name="Found the campaign").click()
    founder.get_by_role("button", name="Play France").click()

    friend.goto(founder.get_by_label("Anyone with this link").input_value())
    shot(friend, "invited")
    sign_up(friend, "Werneck")
    friend.get_by_role("button", name="Play Austria").click()
    expect(founder.locator("#seats")).to_contain_text("Werneck")
    shot(founder, "gathering")
    founder.get_by_role("button", name="Start the campaign").click()
    expect(friend.locator("#status")).to_contain_text("Turn 1")
    expect(friend.locator("#sheet")).to_contain_text("JST")

    attack(founder, "soult", "mack")
    tap_legion(friend, "charles")
    tap_canton(friend, "carniola")
    expect(friend.locator(".slot-row.peek")).to_contain_text("marches to Carniola")
    shot(friend, "marched")

    with time_machine.travel(timezone.now() + timedelta(minutes=6)):
        for page in (founder, friend):
            expect(page.locator("#report")).to_contain_text(
                "France attacked Austria at Ulm and won"
            )
        expect(friend.locator("#report")).to_contain_text("to Carniola")
        expect(founder.locator("#report")).not_to_contain_text("marches to Carniola")

        for page in (founder, friend):
            page.get_by_role("link", name="Give orders").click()
            page.get_by_role("button", name="Ready").click()
        for page in (founder, friend):
            page.get_by_role("link", name="The result").click()
            expect(page.get_by_role("heading", level=1)).to_contain_text("France has won")
            shot(page, "won")
        founder.goto("/")
        shot(founder, "home")


def test_panning_gives_no_order_and_a_stale_tab_is_told_so(open_page):
    table = Table()
    page = open_page(table.france)
    page.route("**/pulse/**", lambda route: route.fulfill(status=204))
    page.goto(table.url("play:game"))
    tap_legion(page, "guard")
    enemy = page.locator('[data-legion="hussars"]').bounding_box()
    page.mouse.move(enemy["x"] + 10, enemy["y"] + 10)
    page.mouse.down()
    page.mouse.move(enemy["x"] + 50, enemy["y"] + 30, steps=4)
    page.mouse.up()
    expect(page.locator("#map .chosen")).to_have_count(1)
    expect(page.locator(".slot-row.vacant")).to_have_count(2)

    table.close()
    tap_legion(page, "hussars")
    expect(page.get_by_role("alert")).to_contain_text("the turn it was meant for has closed")


def test_the_stepper_moves_the_map_through_earlier_turns(open_page):
    table = Table()
    table.close()
    table.france.march("guard", "ulm")
    table.close()
    page = open_page(table.france)
    page.goto(table.url("play:report"))
    expect(page.locator('[data-legion="hussars"]')).to_have_count(0)
    page.get_by_role("link", name="Earlier turn").click()
    expect(page.locator('[data-legion="hussars"]')).to_be_visible()


def test_axe_finds_nothing_serious_on_the_pages_of_a_turn(open_page):
    table = Table()
    table.france.march("guard", "ulm")
    table.close()
    for scheme in ("light", "dark"):
        page = open_page(table.france, color_scheme=scheme, bypass_csp=True)
        for name in ("game", "choose", "diplomacy", "report", "boards", "about"):
            page.goto(table.url(f"play:{name}"))
            assert serious_faults(page) == [], (scheme, name)
