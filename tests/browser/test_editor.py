import json

import pytest
from playwright.sync_api import expect

from campaign_site.campaigns.models import Campaign
from campaign_site.editor.models import Draft
from tests.browser import editing
from tests.browser.editing import drag, open_tab, saved, take, tap, upload
from tests.site.campaigns import Person, make_player
from tests.site.editor.desk import ISLES
from tests.site.imports.files import sample


@pytest.fixture
def page(open_page):
    return open_page(Person(None, make_player("Ursula")))


def cantons():
    return {canton.name: canton for canton in Draft.objects.get().briefing.cantons}


def neighbours(name):
    names = {canton.id: canton.name for canton in cantons().values()}
    return sorted(names[near] for near in cantons()[name].neighbours)


def small_grid(page):
    editing.begin(page)
    open_tab(page, "Map")
    editing.lay_grid(page, 6, 4)
    saved(page)


def rough():
    return {name for name, canton in cantons().items() if canton.terrain == "rough"}


def test_a_picture_and_a_spreadsheet_become_a_campaign(page, shot):
    editing.build_briefing(page)
    shot(page, "editor-map")
    briefing = Draft.objects.get().briefing
    assert {x.name: x.canton for x in briefing.legions} == {
        legion: cantons()[canton].id for legion, canton in editing.POSTS.items()
    }
    assert [cantons()[name].owner for name in ("Bamberg", "D3", "E3", "Leipzig")] == [
        *["france"] * 2,
        *["prussia"] * 2,
    ]
    assert neighbours("D3") == ["C2", "C3", "C4", "D2", "D4", "E3"]

    page.set_viewport_size({"width": 320, "height": 640})
    for tab in ("Story", "States", "Treaties", "Settings", "Legions", "Map"):
        open_tab(page, tab)
        shot(page, f"editor-{tab.lower()}")
    editing.found_campaign(page)
    editing.start_campaign(page)
    campaign = Campaign.objects.get()
    assert campaign.is_running and campaign.name == "Autumn on the Saale"
    page.goto(campaign.get_absolute_url())
    picture = page.request.get(page.locator("#map image").get_attribute("href"))
    assert picture.headers["content-type"] == "image/webp"


def test_a_grid_is_painted_cut_erased_undone_and_laid_again(page):
    small_grid(page)
    drag(page, "A1", "D1")
    saved(page)
    assert rough() == {"A1", "B1", "C1", "D1"}
    drag(page, "A3", "F3")
    page.keyboard.press("Control+z")
    take(page, "Erase")
    tap(page, "C2")
    take(page, "Links")
    for canton in ("A1", "B1", "A1", "F4"):
        tap(page, canton)
    saved(page)
    assert rough() == {"A1", "B1", "C1", "D1"}
    assert neighbours("A1") == ["A2", "F4"]

    page.reload()
    take(page, "Grid")
    page.get_by_label("Edges that meet").select_option("All four")
    page.get_by_label("Rows").fill("5")
    expect(page.get_by_text("give an even number of rows")).to_be_visible()
    for cells, around in (("Hexes, point up", 6), ("Hexes, flat side up", 6), ("Squares", 4)):
        take(page, "Grid")
        page.get_by_label("Cells", exact=True).select_option(cells)
        editing.lay_grid(page, 8, 6)
        saved(page)
        laid = cantons()
        assert len(laid) == 47 and "C2" not in laid and rough() == {"A1", "B1", "C1", "D1"}
        assert len(laid["H6"].neighbours) == around
        assert {"H1", "A6", "F4"} <= set(neighbours("A1"))
    take(page, "Grid")
    page.get_by_label("Bring back erased cells").check()
    page.get_by_role("button", name="Lay the grid").click()
    saved(page)
    assert neighbours("C2") == ["B2", "C1", "C3", "D2"]


def test_one_finger_paints_and_two_only_zoom(open_page):
    page = open_page(Person(None, make_player("Ursula")), phone=True)
    small_grid(page)
    screen = page.context.new_cdp_session(page)

    def touch(kind, *places):
        points = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(places)]
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})

    a2, c2, b4, d4, f4 = (editing.centre(page, c) for c in ("A2", "C2", "B4", "D4", "F4"))
    for step in (("Start", a2), ("Move", c2), ("End",)):
        touch(*step)
    for step in (("Start", b4), ("Start", b4, d4), ("Move", b4, f4), ("End",)):
        touch(*step)
    saved(page)
    assert rough() == {"A2", "B2", "C2"}
    assert editing.centre(page, "D4") == pytest.approx(f4, abs=2)


def test_towns_are_clicked_named_and_joined(page, shot):
    editing.begin(page)
    open_tab(page, "Map")
    take(page, "Towns")
    box = page.locator("#canvas").bounding_box()
    for town, x, y in (("Jena", 250, 200), ("Weimar", 420, 260), ("Erfurt", 600, 180)):
        page.mouse.click(box["x"] + x, box["y"] + y)
        page.keyboard.type(town)
    tap(page, "Weimar")
    page.get_by_label("Join each new town").uncheck()
    page.mouse.click(box["x"] + 430, box["y"] + 420)
    page.keyboard.type("Gera")
    expect(page.locator("#check")).to_contain_text("Gera cannot be reached")
    shot(page, "editor-towns")
    take(page, "Links")
    tap(page, "Gera")
    tap(page, "Weimar")
    take(page, "Legions")
    page.get_by_text("Raise a legion", exact=True).click()
    page.get_by_label("Its name").fill("Landwehr")
    page.get_by_role("button", name="Raise it").click()
    tap(page, "Gera")
    page.get_by_label("Its name").fill("Landsturm")
    # In one go, so that the second form must wait for the first one's change to be saved.
    with page.expect_navigation():
        page.locator("#raise button, #place-them button").evaluate_all(
            "([place, raise]) => [raise, place].forEach((button) => button.click())"
        )
    open_tab(page, "Legions")
    expect(page.get_by_role("row", name="Landsturm")).to_be_visible()
    expect(page.get_by_role("row", name="Landwehr")).to_contain_text("Gera")
    assert neighbours("Weimar") == ["Erfurt", "Gera", "Jena"]


def test_nothing_is_lost_to_a_failed_request_or_a_second_tab(page, shot):
    small_grid(page)

    faults = page.get_by_text("the site cannot be reached")
    page.route("**/save/", lambda route: route.fulfill(status=502, body="Bad gateway"), times=1)
    tap(page, "A1")
    expect(faults).to_be_visible()
    assert rough() == set()
    # This time the site saves it, and the answer is lost.
    page.route("**/save/", lambda r: r.fulfill(response=r.fetch(), status=504, body="-"), times=1)
    with page.expect_response("**/save/"):
        tap(page, "B1")
    tap(page, "C1")
    saved(page)
    assert rough() == {"A1", "B1", "C1"}

    other = page.context.new_page()
    other.goto(page.url)
    take(other, "Terrain")
    tap(other, "D1")
    saved(other)
    tap(page, "E1")
    expect(page.get_by_text("changed in another tab")).to_be_visible()
    shot(page, "editor-conflict")
    assert "E1" not in rough()
    with page.expect_navigation():
        page.get_by_role("button", name="Add my changes").click()
    assert rough() == {"A1", "B1", "C1", "D1", "E1"}


def test_an_island_gets_a_sea_lane_in_one_click(page):
    editing.begin(page)
    open_tab(page, "Map")
    take(page, "Picture")
    page.locator("#regions-file").set_input_files(upload("m.geojson", json.dumps(ISLES).encode()))
    expect(page.get_by_text("1 island")).to_be_visible()
    page.get_by_role("button", name="Use these regions").click()
    page.get_by_role("button", name="Add a sea lane from Wight to Sussex").click()
    expect(page.locator("#toasts")).to_contain_text("sea lane is added")
    assert neighbours("Wight") == ["Sussex"]


def test_the_samples_go_through_unedited(page, shot):
    editing.begin(page)
    editing.preview_forces(page, sample("jena-1806.csv"))
    totals = page.locator("#totals")
    expect(totals.get_by_role("row", name="France")).to_contain_text("116,200")
    expect(totals.get_by_role("row", name="Prussia")).to_contain_text("114,300")
    shot(page, "editor-forces")
    page.get_by_label("Imperial Guard").uncheck()
    expect(totals).not_to_contain_text("116,200")
    page.get_by_label("Imperial Guard").check()
    expect(totals).to_contain_text("116,200")
    page.get_by_label("K guns").select_option("Men")
    expect(page.locator("#reading").get_by_role("alert")).to_contain_text("Row")
    page.get_by_label("K guns").select_option("Guns")
    expect(totals).to_contain_text("116,200")
    editing.import_forces(page)

    open_tab(page, "Map")
    take(page, "Picture")
    page.locator("#regions-file").set_input_files(sample("swiss-cantons.geojson"))
    expect(page.get_by_role("heading", name="26 cantons")).to_be_visible()
    shot(page, "editor-regions")
    page.get_by_role("button", name="Use these regions").click()
    editing.add_picture(page, editing.map_picture())
    editing.paint_owner(page, "France", "Vaud", "Bern")
    editing.paint_owner(page, "Prussia", "Thurgau", "Glarus")
    editing.add_strongholds(page, {"Vaud": "Lausanne", "Thurgau": "Frauenfeld"})
    take(page, "Legions")
    page.get_by_role("button", name="Place them for me").click()
    expect(page.locator("#counters > g")).to_have_count(14)
    shot(page, "editor-swiss")
    editing.found_campaign(page)
    editing.start_campaign(page)
    page.goto(Campaign.objects.get().get_absolute_url())
    expect(page.locator("#map .legion")).to_have_count(14)
    shot(page, "editor-swiss-campaign")
