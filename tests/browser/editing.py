"""Steps through the briefing editor, as an umpire takes them. Cantons go by their names."""

import re
from io import BytesIO

from PIL import Image, ImageDraw
from playwright.sync_api import expect

ARMIES = """State,Legion,Unit,Type,Bayonets,Sabres,Guns
France,III Corps,1st Division,Infantry,9000,0,12
France,III Corps,Light Cavalry,Hussars,0,1500,0
France,V Corps,Suchet's Division,Infantry,8000,0,8
Prussia,Advanced Guard,Fusiliers,Infantry,7000,0,6
Prussia,Advanced Guard,Dragoons,Dragoons,0,2000,0
Prussia,Reserve,Grenadiers,Infantry,9500,0,16
Prussia,Supply Train,Wagons,Train,300,0,0
"""
# III Corps and the Advanced Guard start as neighbours, on either side of the frontier.
POSTS = {"III Corps": "D3", "V Corps": "C4", "Advanced Guard": "E3", "Reserve": "G4"}


def upload(name, data):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": data}


def map_picture():
    image = Image.new("RGB", (1600, 1100), "#e9e2c4")
    pen = ImageDraw.Draw(image)
    for x, y in ((250, 180), (1150, 780), (620, 860)):
        pen.ellipse((x, y, x + 280, y + 170), fill="#a9c08a")
    pen.line([(820, 0), (740, 380), (880, 700), (790, 1100)], "#6f9fc4", 14, "curve")
    pen.line([(0, 520), (600, 450), (1100, 480), (1600, 600)], "#a07a4a", 6, "curve")
    image.save(file := BytesIO(), "PNG")
    return upload("map.png", file.getvalue())


def begin(page, preset="A club’s tabletop campaign"):
    page.goto("/")
    page.get_by_role("link", name="Briefings", exact=True).click()
    page.get_by_role("button", name=f"Begin: {preset}").click()


def open_tab(page, name):
    page.get_by_role("navigation", name="Briefing").get_by_role("link", name=name).click()
    expect(page.locator(".chip[aria-current]")).to_have_text(name)


def saved(page):
    expect(page.locator("#saving")).to_have_text("Saved")


def take(page, tool):
    expect(page.locator("#saving")).not_to_be_empty()
    page.get_by_role("group", name="Tool").get_by_label(tool).check()


def preview_forces(page, file):
    open_tab(page, "Legions")
    page.get_by_role("link", name="Import an order of battle").click()
    page.wait_for_load_state()
    page.get_by_label("A spreadsheet").set_input_files(file)
    expect(page.get_by_role("heading", name="Preview of the order of battle")).to_be_visible()


def import_forces(page):
    page.get_by_role("button", name="Import the ticked forces").click()
    expect(page.locator("#toasts")).to_contain_text("imported")


def add_picture(page, file):
    take(page, "Picture")
    page.locator("#picture-file").set_input_files(file)
    expect(page.locator("#picture")).to_be_visible()


def lay_grid(page, columns, rows):
    take(page, "Grid")
    page.get_by_label("Columns").fill(str(columns))
    page.get_by_label("Rows").fill(str(rows))
    page.get_by_role("button", name="Lay the grid").click()


def centre(page, canton):
    """Where a canton is on the screen."""
    page.locator("#canvas").scroll_into_view_if_needed()
    name = page.locator("#names text:first-child", has_text=re.compile(f"^{canton}$"))
    return name.evaluate("text => { const { e, f } = text.getScreenCTM(); return [e, f]; }")


def tap(page, canton):
    page.mouse.click(*centre(page, canton))


def drag(page, *cantons):
    first, *rest = (centre(page, canton) for canton in cantons)
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    page.mouse.up()


def paint_owner(page, state, *cantons, brush="Wide"):
    take(page, "Owners")
    page.get_by_role("radio", name=state).check()
    page.get_by_role("radio", name=brush, exact=True).check()
    drag(page, *cantons)


def add_strongholds(page, towns):
    """`towns` gives each canton's new name."""
    take(page, "Strongholds")
    for canton, town in towns.items():
        tap(page, canton)
        page.keyboard.type(town)


def place_legions(page, posts):
    take(page, "Legions")
    for legion, canton in posts.items():
        page.get_by_role("radio", name=re.compile(f"^{legion}")).check()
        tap(page, canton)


def build_briefing(page, name="Autumn on the Saale"):
    """A tabletop briefing of France and Prussia at war, on 8 × 6 hexes, with ARMIES at POSTS."""
    begin(page)
    page.get_by_label("Name").fill(name)
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("heading", name=name)).to_be_visible()
    preview_forces(page, upload("armies.csv", ARMIES.encode()))
    import_forces(page)
    open_tab(page, "Map")
    add_picture(page, map_picture())
    lay_grid(page, 8, 6)
    paint_owner(page, "France", "C1", "C6", "A6", "A1")
    paint_owner(page, "Prussia", "F1", "F6", "H6", "H1")
    add_strongholds(page, {"B3": "Bamberg", "G3": "Leipzig"})
    place_legions(page, POSTS)
    saved(page)


def found_campaign(page):
    """From any page of a sound briefing to the campaign's gathering, with every seat open."""
    page.get_by_role("link", name="Start a campaign").click()
    page.get_by_role("button", name="Found the campaign").click()
    expect(page.get_by_role("heading", name="Invite the players")).to_be_visible()


def start_campaign(page):
    page.get_by_role("button", name="Start the campaign").click()
    page.wait_for_url(lambda url: "gathering" not in url)
