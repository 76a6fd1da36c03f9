from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from campaign_site.orders.routing import legs_to
from campaign_site.states.models import Seat
from rules import view
from rules.briefings import SHIPPED
from rules.rehearsal import imagine
from tests.browser.maps import tap_canton, tap_legion
from tests.site.campaigns import Table


def europe():
    briefing = SHIPPED["europe-1805"].build(6, "")
    return Table(briefing, ["france", "austria", "russia"], founder_plays="france")


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def test_a_far_canton_is_tapped_for_a_long_march(open_page, shot):
    table = europe()
    world = imagine(view(table.world, "france"))
    legion = world.legions_of(table.seat("france").command)[0]
    goal = next(c for c in world.board.cantons if len(legs_to(world, legion, c) or ()) == 3)
    for phone in (False, True):
        page = open_page(table.france, phone=phone)
        page.goto(table.url("play:game"))
        tap_legion(page, legion.id)
        expect(page.locator("#card h2")).to_be_visible()
        tap_canton(page, goal)
        expect(page.get_by_text(f"Send {legion.name} here")).to_be_visible()
        shot(page, "far-card")
        press(page, f"Send {legion.name} here", "link")
        expect(page.get_by_text("would take 3 turns")).to_be_visible()
        shot(page, "far")
        press(page, "March")
        expect(page.locator("#marks .arrow")).to_have_count(2)
        shot(page, "far-sheet")


def test_players_with_no_umpire_keep_their_campaign_going(open_page, shot):
    table = europe()
    Seat.objects.filter(player=table.russia.player).update(missed=2)
    founder, friend = open_page(table.france), open_page(table.austria, phone=True)
    founder.goto(table.url("play:game"))
    press(founder, "More", "link")
    press(founder, "Clock", "link")
    press(founder, "Change the schedule", "link")
    founder.get_by_label("At fixed times").check()
    expect(founder.get_by_label("Time for a turn")).to_be_hidden()
    founder.get_by_label("Thu", exact=True).check()
    founder.get_by_label("Reason").fill("Club night")
    shot(founder, "schedule")
    press(founder, "Change the schedule")
    founder.goto(table.url("cover:clock"))
    press(founder, "Vote to reassign Russia", "link")
    founder.get_by_label("Reason").fill("No word for a fortnight")
    press(founder, "Call the vote")
    shot(founder, "clock")

    friend.goto(table.url("cover:clock"))
    shot(friend, "clock")
    press(friend, "For")
    press(friend, "Go on holiday", "link")
    friend.get_by_label("Back on").fill(f"{timezone.now() + timedelta(days=9):%Y-%m-%d}")
    press(friend, "Hand over to the caretaker")
    friend.goto(table.url("play:game"))
    shot(friend, "holiday")
    press(friend, "I am back")
    expect(friend.get_by_role("heading", name="You play Austria")).to_be_visible()

    newcomer = open_page(table.stranger())
    newcomer.goto("/")
    shot(newcomer, "vacancies")
    press(newcomer, "Test campaign", "link")
    press(newcomer, "Accept as Stranger")
    expect(newcomer.get_by_role("heading", name="You play Russia")).to_be_visible()
    shot(newcomer, "summary")

    friend.goto("/calendar/")
    press(friend, "Make my private address")
    shot(friend, "calendar")
    friend.goto("/campaigns/new/")
    friend.get_by_label("At fixed times").check()
    shot(friend, "new")
