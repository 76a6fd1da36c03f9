import re

from msgspec.structs import replace
from playwright.sync_api import expect

from tests.browser import contests
from tests.browser.access import serious_faults
from tests.browser.maps import tap_canton
from tests.site.encounters.scenes import before_the_twist, collision, contested, standoff_of

RUNAWAY = {"military": 60, "glory": 45}


def answer_the_call(page, table, task):
    page.goto(table.url("play:game"))
    page.get_by_role("link", name="1 needs you").click()
    page.get_by_role("link", name=task).click()


def test_two_players_deploy_in_secret_and_watch_the_battle(open_page, shot):
    table = collision()
    france, austria = open_page(table.france), open_page(table.austria, phone=True)
    for page in (france, austria):
        answer_the_call(page, table, "Deploy for the battle at Ulm")
        shot(page, "deploying")
    contests.deploy(france, coached=True)
    expect(france.locator("main")).to_contain_text("You can change it until theirs is in")
    contests.deploy(austria, "3-5-2")

    verdicts = {contests.verdict(page) for page in (austria, france)}
    assert len(verdicts) == 1
    assert not table.world.engagements
    for page in (france, austria):
        shot(page, "zone-result")
        page.get_by_role("link", name="The report of turn 2").click()
        expect(page.locator("#report [data-verdict]")).to_have_text(*verdicts)
        shot(page, "zone-report")


def test_the_umpire_announces_a_twist_and_two_sides_play_it_out(open_page, shot):
    table = before_the_twist(last_turn=7)
    table.close()
    table.rewrite(lambda w: w.states.update(austria=replace(w.states["austria"], **RUNAWAY)))
    umpire = open_page(table.umpire)
    umpire.goto(table.url("umpire:console"))
    shot(umpire, "one-sided")
    umpire.get_by_role("link", name="Prepare that twist").click()
    umpire.get_by_role("link", name="The siege of the convent").click()
    tap_canton(umpire, "linz")
    expect(umpire.get_by_label("Place")).to_have_value("linz")
    umpire.get_by_label("Reason").fill("The peace has lasted too long.")
    shot(umpire, "announcing")
    umpire.get_by_role("button", name="Announce it").click()
    expect(umpire.locator(".twist")).to_contain_text("50 Glory at Linz")
    shot(umpire, "twists")

    table.france.march("guard", "linz")
    table.russia.march("cossacks", "linz")
    table.close()
    pages = {"france": open_page(table.france), "russia": open_page(table.russia, phone=True)}
    for page in pages.values():
        answer_the_call(page, table, "Choose for round 1")
    contests.choose(pages["france"], "gain")
    pages["france"].get_by_label("In round 2").select_option(label="Attack Russia with 1")
    pages["france"].get_by_role("button", name="Queue it").click()
    expect(pages["france"].locator("#queue")).to_contain_text("Round 2: attack Russia with 1")
    shot(pages["france"], "standoff-queued")
    contests.choose(pages["russia"], "gain")
    for page in pages.values():
        # France's page learns of the round by itself.
        expect(page.locator(".told-round").first).to_contain_text("Round 1.")
        shot(page, "standoff")

    contests.choose(pages["russia"], "attack 1", "France")
    expect(pages["russia"].locator(".told-round").first).to_contain_text("Round 2.")
    assert standoff_of(table).played == 2
    for _ in range(3):
        table.close()
    for page in pages.values():
        expect(page.locator("#move")).to_contain_text(
            re.compile("won the prize|neutrals have held")
        )
        shot(page, "standoff-over")
    held = "neutrals have held" in pages["france"].locator("#move").inner_text()
    assert sum(table.world.states[state].glory for state in pages) == (0 if held else 50)


def test_axe_finds_nothing_serious_on_the_pages_of_an_encounter(open_page):
    battle, twist = collision(), contested()
    for person, address in (
        (battle.france, battle.url(*battle.battle)),
        (twist.france, twist.url(*twist.standoff)),
        (twist.france, twist.url("encounters:list")),
        (twist.umpire, twist.url("encounters:announce")),
    ):
        page = open_page(person, bypass_csp=True)
        page.goto(address)
        assert serious_faults(page) == [], address
