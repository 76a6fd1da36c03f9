"""The infernal game, played on a phone."""

import re

import pytest
from playwright.sync_api import expect

from campaign_site.campaigns.models import Campaign
from rules.briefings import SHIPPED
from rules.world.catalogue.purse import Purse
from rules.world.households import Lot
from tests.browser.duels import chain_moves, name_praetor, verdict
from tests.browser.maps import tap_canton, tap_legion
from tests.site.campaigns import Table
from tests.site.court.courts import amend, hand

PRAETOR = "mother_quill"


@pytest.fixture
def hell(site):
    table = Table(SHIPPED["infernal"].build(4, "browser"))
    Campaign.objects.update(seed="pandemonium")

    def stock(world):
        others = (lot for lot in world.court.bazaar if lot.entry != PRAETOR)
        world.court.bazaar = (Lot(PRAETOR, 4), *others)

    table.rewrite(stock)
    return table


def enter(page, room):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name="Court").click()
    page.get_by_role("navigation", name="Court").get_by_role("link", name=room).click()


def press(page, name):
    """Presses a button that saves something, and waits to be told so."""
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()
    expect(page.locator(".toast.success")).to_be_visible()


def close(table, page):
    """The site's own ticker may get to the closing first, so a page is watched for its end."""
    number = table.turn.number
    table.close()
    page.goto(table.url("play:needs"))
    expect(page.locator("#status")).to_contain_text(re.compile(f"Turn {number + 1}|There is news"))


def attend(page, table, need):
    page.goto(table.url("play:needs"))
    page.get_by_role("link", name=need).click()


def build_an_avatar(page, table, shot):
    attend(page, table, "Choose your avatar")
    shot(page, "court-presets")
    page.get_by_text("Build your own").click()
    page.get_by_label("Deceit 3").check()
    expect(page.locator(".tally")).to_contain_text("over the budget")
    for perk in ("Old Money", "Silver Tongue"):
        page.get_by_label(perk).uncheck()
    expect(page.locator(".tally")).to_contain_text("12 of 12 points")
    shot(page, "court-builder")
    press(page, "Take this build")
    expect(page.get_by_text("Your avatar is chosen")).to_be_visible()


def bid_for_a_praetor(page, shot):
    enter(page, "Bazaar")
    lot = page.locator(f"#{PRAETOR}")
    lot.get_by_text("Bid…").click()
    lot.get_by_label("Gall").fill("10")
    expect(lot).to_contain_text("You would be 1 gall short")
    lot.get_by_label("Gall").fill("7")
    expect(lot).not_to_contain_text("short")
    shot(page, "court-bazaar")
    press(page, "Seal the bid")
    expect(page.locator(".treasury")).to_contain_text("2 gall")


def raise_a_decoy(page, table, state, shot):
    enter(page, "Rituals")
    shot(page, "court-rituals")
    page.get_by_role("link", name="Aim… Phantom Muster").click()
    legion = next(each for each in table.world.legions.values() if each.state == state)
    canton = page.locator("[name=cantons]").first.get_attribute("value")
    tap_legion(page, legion.id)
    tap_canton(page, canton)
    expect(page.locator("output")).to_have_text(f"{legion.name}, {table.world.board[canton].name}")
    shot(page, "court-aim")
    press(page, "Perform")
    expect(page.get_by_text("Every order slot is taken")).to_be_visible()
    return canton


def test_from_an_avatar_through_a_bid_a_ritual_an_insult_and_a_vendetta_to_a_duel(
    hell, open_page, shot
):
    us, them = list(hell.people)[:2]
    amend(hell, us, treasury=Purse(9, 9, 9, 9))
    hand(hell, them, "praetor", "baron_scoria")
    hell.rewrite(lambda world: setattr(world.court, "sold", ("baron_scoria",)))
    page, rival = open_page(hell.people[us], phone=True), open_page(hell.people[them])
    build_an_avatar(page, hell, shot)
    bid_for_a_praetor(page, shot)
    canton = raise_a_decoy(page, hell, us, shot)
    attend(rival, hell, "Choose your avatar")
    press(rival, "Be The Warlord")
    for room in ("Powers", "Bazaar", "Cards", "Quarrels"):
        enter(rival, room)
        shot(rival, f"court-{room.lower()}")
    close(hell, page)

    page.goto(hell.url("play:report"))
    expect(page.get_by_text("You won Mother Quill in the bazaar")).to_be_visible()
    page.goto(hell.url("play:game"))
    tap_canton(page, canton)
    expect(page.locator("#card")).to_contain_text("Your decoy of")
    shot(page, "court-map")
    enter(page, "Hall")
    press(page, "Demand tribute")
    page.get_by_role("link", name="Diplomacy").click()
    name = hell.world.states[them].name
    page.get_by_role("link", name=f"Demand or insult… {name}").click()
    shot(page, "court-quarrels")
    press(page, f"Insult {name}")
    close(hell, page)

    attend(page, hell, "tribute cards offered")
    page.locator(".tribute input:not(:checked)").first.check()
    expect(page.locator(".tribute :checked")).to_have_count(2)
    shot(page, "court-hall")
    press(page, "Keep these")
    for room in ("Powers", "Vault", "Cards", "Events"):
        enter(page, room)
        shot(page, f"court-{room.lower()}")
    attend(rival, hell, "has insulted you")
    shot(rival, "court-hall")
    press(rival, "Reject it")
    close(hell, page)

    attend(rival, hell, "you must claim a vendetta")
    rival.get_by_label("Your goal").select_option("single_combat:1")
    rival.get_by_label("Your wager").select_option("4")
    expect(rival.locator(".tally")).to_contain_text("+9 Glory")
    shot(rival, "court-terms")
    press(rival, "Claim the vendetta")
    close(hell, page)

    for duellist in (page, rival):
        attend(duellist, hell, "Name a praetor")
        name_praetor(duellist)
        chain_moves(duellist, "Cleave", "Parry", "Sweep")
    close(hell, page)
    page.goto(hell.url("play:report"))
    ((winner, _),) = hell.world.court.triumphs
    assert {us: "Mother Quill", them: "Baron Scoria"}[winner] in verdict(page)
    shot(page, "court-report")


def test_a_ritual_is_aimed_from_a_list_with_javascript_off(hell, open_page):
    us = next(iter(hell.people))
    page = open_page(hell.people[us], phone=True, java_script_enabled=False)
    page.goto(hell.url("court:rituals"))
    page.get_by_role("link", name="Aim… Far Sight").click()
    canton = hell.world.board[next(iter(hell.world.board.strongholds))]
    page.get_by_label("Aim at").select_option(canton.id)
    press(page, "Perform")
    expect(page.get_by_text(f"Order 1: Perform Far Sight at {canton.name}")).to_be_visible()
