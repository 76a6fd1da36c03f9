import random
import re

import pytest
from playwright.sync_api import expect

from campaign_site.arena.models import Game
from campaign_site.contests.fields import CELLS, name_of
from rules.contests.zones import Brigade, fault
from tests.browser.access import is_accessible
from tests.browser.contests import cell, choose, deploy, drag, press, take_advice, verdict

screens = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


def start(page, call):
    page.goto("/arena/")
    page.get_by_role("button", name=call).click()


def set_up(page, kind, *labels, **fields):
    page.goto(f"/arena/new/{kind}/")
    for label in labels:
        page.get_by_label(label).check()
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name="Start").click()


def sit_down(page, host, name):
    page.goto(host.get_by_label("Send this link").input_value())
    page.get_by_label("Your name").fill(name)
    page.get_by_role("button", name="Take a seat").click()


def holds(page, name, brigade):
    expect(cell(page, name)).to_have_accessible_name(re.compile(f": {brigade}$"))


@screens
def test_a_stranger_deploys_by_tap_and_drag_and_watches_the_battle(open_page, shot, phone):
    page = open_page(phone=phone)
    page.goto("/")
    page.get_by_role("link", name="Enter the Arena").click()
    shot(page, "arena")
    page.get_by_role("button", name="Fight a bot").click()

    press(page.get_by_role("button", name="3-5-2"))
    press(cell(page, "front1"))
    for _ in range(4):
        press(page.get_by_role("button", name="Stronger"))
    expect(page.get_by_role("button", name="Stronger")).to_be_disabled()
    expect(page.locator("[data-tally]")).to_contain_text("Points left: 14 of 18")
    press(cell(page, "front0"))
    holds(page, "front0", "attack, strength 5")
    drag(page, "front0", "rear2")
    holds(page, "rear2", "attack, strength 5")
    holds(page, "front0", "defend, strength 1")

    press(cell(page, "rear1"))
    press(page.get_by_role("button", name="Attack", exact=True))
    expect(page.get_by_role("alert")).to_have_text("At most 4 brigades may attack, not 5.")
    expect(page.get_by_role("button", name="Deploy")).to_be_disabled()
    shot(page, "deploying")
    press(page.get_by_role("button", name="Defend", exact=True))
    deploy(page)

    expect(page.get_by_role("button", name="Skip to the result")).to_be_visible()
    expect(page.locator("[data-verdict]")).to_be_hidden()
    expect(page.locator("[data-told]:not(.to-come)").first).to_be_visible()
    said = verdict(page)
    assert re.fullmatch(r"((You|Ney) won by|A draw, with) \d breakthrough.*", said)
    assert re.findall(r"\d", said)[0] == max(page.locator("[data-score]").all_inner_texts())
    brigades = Game.objects.get().rounds[0]["0"]["brigades"]
    assert {"zone": "rear", "stance": "attack", "strength": 5} in brigades
    shot(page, "battle")
    is_accessible(page)


def test_a_deployment_by_keyboard(open_page):
    page = open_page()
    start(page, "Fight a bot")
    cell(page, "front1").focus()
    for key in ("+", "+", "-", "d", "Shift+ArrowRight", "ArrowDown", "ArrowRight", "a"):
        page.keyboard.press(key)
    holds(page, "front1", "empty")
    holds(page, "front2", "defend, strength 2")
    holds(page, "centre3", "attack, strength 1")
    is_accessible(page)


def test_the_page_and_the_rules_agree_on_what_makes_a_formation(open_page):
    page = open_page()
    start(page, "Fight a bot")
    lots = random.Random(1)
    layouts = [lots.sample(CELLS, 10) for _ in range(300)]
    allowed = page.locator("[data-deploying]").evaluate(
        """({ planner }, layouts) => layouts.map((names) => {
            for (const cell of planner.cells) {
                cell.brigade = names.includes(cell.cell) ? { stance: "defend", strength: 1 } : null;
            }
            return !planner.fault(0);
        })""",
        [[name_of(place) for place in layout] for layout in layouts],
    )
    legal = [not fault([Brigade(place.zone, "defend") for place in cells]) for cells in layouts]
    assert allowed == legal
    assert set(legal) == {True, False}


@screens
def test_the_drill_with_the_coach(open_page, shot, phone):
    page = open_page(phone=phone)
    start(page, "Start the drill")
    expect(page.locator("#scouting")).to_contain_text("Opposite your left wing")
    take_advice(page)
    expect(page.locator("#coach")).to_contain_text("Against 4 line-ups it wins 4")
    shot(page, "drill")
    deploy(page)
    assert verdict(page).startswith("You won")
    page.get_by_role("button", name="Next: all at strength 1").click()
    expect(page.locator(".by-cell .token")).to_have_text(["1"] * 10)


def test_football_with_scripts_off(open_page, shot):
    page = open_page(phone=True, java_script_enabled=False)
    start(page, "Kick off")
    page.get_by_role("button", name="4-3-3").click()
    page.get_by_label("Attack line, file 2: strength").fill("9")
    page.get_by_role("button", name="Deploy").click()
    expect(page.get_by_role("alert")).to_have_text("A player's strength is at most 5, not 9.")
    shot(page, "no-script")
    page.get_by_role("button", name="Ask the coach").click()
    page.get_by_role("button", name="Take this deployment").click()
    page.get_by_role("button", name="Deploy").click()
    expect(page.locator("[data-verdict]")).to_contain_text("goal")


def test_friends_play_football_live_and_agree_a_rematch(open_page, shot):
    ann, bob = open_page(), open_page(phone=True, color_scheme="dark")
    set_up(ann, "football", "Friends, live", "Free play", name="Ann", free_rival="1000000 " * 10)
    shot(ann, "gathering")
    sit_down(bob, ann, "Bob")
    drag(ann, "front1", "front2")
    shot(bob, "football")
    with ann.expect_response(lambda response: "pulse" in response.url and response.status == 200):
        deploy(bob, "5-3-2")
    expect(bob.get_by_text("Waiting for Ann")).to_be_visible()
    shot(bob, "sealed")
    # News of Bob's move has left her unsent deployment alone.
    holds(ann, "front2", "attack, strength 5")
    shot(ann, "football")
    deploy(ann)
    assert verdict(ann).startswith("Bob won")
    assert verdict(bob).startswith("You won")
    shot(ann, "full-time")
    shot(bob, "full-time")
    bob.get_by_role("button", name="Rematch").click()
    expect(ann.get_by_text("A rematch is on offer")).to_be_visible()
    ann.get_by_role("button", name="Rematch").click()
    expect(bob.get_by_role("button", name="Deploy")).to_be_visible()


@screens
def test_a_standoff_against_eleven_bots(open_page, shot, phone):
    page = open_page(phone=phone)
    set_up(page, "standoff", seats="12")
    Game.objects.update(seed="a fixed seed")
    press(page.locator("[data-chair='5'] .forces"))
    expect(page.get_by_role("radio", name="Davout")).to_be_checked()
    for number in range(1, 21):
        if not page.locator(".choosing").count():
            break
        choose(page)
        expect(page.locator(".latest")).to_contain_text(f"Round {number}.")
        if number == 2:
            shot(page, "standoff")
            is_accessible(page)
    if page.get_by_role("heading", name="You are out").count():
        page.get_by_role("button", name="Skip to the end").click()
    expect(page.get_by_role("heading", name=re.compile("won|tied"))).to_be_visible()
    shot(page, "standoff-over")


def test_friends_choose_in_secret_and_reveal_together(open_page, shot):
    ann, bob = open_page(), open_page(phone=True)
    set_up(ann, "standoff", "Friends, live", seats="2", name="Ann")
    sit_down(bob, ann, "Bob")
    choose(ann, "attack 2", "Bob")
    expect(ann.get_by_text("you chose to attack Bob with 2")).to_be_visible()
    expect(bob.locator(".chair .ready")).to_have_count(1)
    expect(bob.locator(".thrust")).to_have_count(0)
    choose(bob, "gain")
    expect(bob.locator(".latest")).to_contain_text("Ann overran you")
    expect(ann.locator(".latest")).to_contain_text("You overran Bob")
    shot(ann, "two-seats")


def test_a_double_click_chooses_for_one_round_only(open_page):
    page = open_page()
    set_up(page, "standoff", seats="2")
    Game.objects.update(seed="a fixed seed")
    choose(page, "gain")
    expect(page.locator(".latest")).to_contain_text("Round 1.")
    went_ahead = page.locator(".choosing button:enabled").first.evaluate(
        """button => button.dispatchEvent(
            new MouseEvent("click", { detail: 2, bubbles: true, cancelable: true })
        )"""
    )
    assert not went_ahead
