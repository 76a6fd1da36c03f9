"""In Chromium: the bytes of a first visit, and the large map in use with a slow CPU."""

import os
import shutil
from collections import Counter
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import sync_playwright

from tests.benchmarks import servers
from tests.benchmarks.campaigns import RandomTable
from tests.benchmarks.tables import show
from tests.browser.maps import bring_into_view

SCREENS = {
    "phone": {"viewport": {"width": 390, "height": 780}, "device_scale_factor": 2},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
SLOWDOWN = 4
TURN = 10
LEGIONS = 12
# In ms, from one gesture to the next.
SETTLING = 200
PANS, MOVES = 4, 30
# From where a game opens to the closest, out to the whole map, and back.
ZOOMS = ["in"] * 2 + ["out"] * 6 + ["fit"] + ["in"] * 5


@contextmanager
def opened(browser, site, person, screen):
    """A page with an empty cache, and its DevTools session."""
    with browser.new_context(base_url=site.url, **SCREENS[screen]) as context:
        session = person.client.cookies["sessionid"].value
        context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page = context.new_page()
        yield page, context.new_cdp_session(page)


def first_visit(page, tools, url):
    """The bytes received for each kind of resource, headers included."""
    kinds, received = {}, Counter()

    def count(event):
        received[kinds[event["requestId"]]] += event["encodedDataLength"]

    tools.on("Network.responseReceived", lambda e: kinds.update({e["requestId"]: e["type"]}))
    tools.on("Network.loadingFinished", count)
    tools.send("Network.enable")
    page.goto(url, wait_until="networkidle")
    assert page.locator(".map-frame.live .legion.own").count()
    return received


def time_click(page, point, answered=None):
    """The ms to the next frame painted, and to that in which a selector finds something new."""
    page.mouse.move(*point)
    page.wait_for_timeout(SETTLING)
    page.evaluate("selector => stopwatch.expect(selector)", answered)
    page.mouse.click(*point)
    return page.evaluate("stopwatch.read()")


def time_taps(page):
    taken = {"Choose a legion": [], "March it": [], "Look at a canton": []}

    def timed(name, selector, answered):
        target = page.locator(selector)
        point = bring_into_view(page, selector, target.get_attribute("data-canton"))
        taken[name].append(time_click(page, point, answered))

    reach = page.evaluate("JSON.parse(document.getElementById('reach').textContent)")
    for legion, routes in islice(cycle(reach.items()), LEGIONS):
        free = [c for c in routes if not page.locator(f'#map .legion[data-canton="{c}"]').count()]
        if free:
            timed("Choose a legion", f'[data-legion="{legion}"]', "#card > *")
            timed("March it", f'.cantons [data-canton="{free[0]}"]', "#sheet")
            timed("Look at a canton", f'.cantons [data-canton="{free[-1]}"]', "#card > *")
            page.keyboard.press("Escape")
    return taken


def time_pans(page):
    """The ms between frames while the map is dragged to and fro, a move to each frame."""
    box, frames = page.locator(".map-window").bounding_box(), []
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for pan in range(PANS):
        reach = box["width"] * (0.4 if pan < PANS / 2 else -0.4)
        before = page.locator(".map-sheet").bounding_box()
        page.mouse.move(x + reach, y)
        page.evaluate("stopwatch.film()")
        page.mouse.down()
        page.mouse.move(x - reach, y + reach / 4, steps=MOVES)
        page.mouse.up()
        frames += page.evaluate("stopwatch.cut()")
        assert page.locator(".map-sheet").bounding_box() != before
    return frames


def time_zooms(page):
    """The ms from a press of a zoom button to the map drawn sharp at its new scale."""
    sheet, pauses = page.locator(".map-sheet"), []
    for button in ZOOMS:
        before = sheet.evaluate("sheet => sheet.offsetWidth")
        box = page.locator(f'[data-zoom="{button}"]').bounding_box()
        pauses += time_click(page, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
        assert sheet.evaluate("sheet => sheet.offsetWidth") != before
    return pauses


def handle_map(page, tools, url):
    page.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
    page.goto(url, wait_until="networkidle")
    tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    return time_taps(page), time_pans(page), time_zooms(page)


def measure(_):
    europe, large = RandomTable("europe", "browser", TURN), RandomTable("large", "browser", TURN)
    europe.write(europe.choices())
    taps, pans, zooms = [], [], []
    with servers.staged() as site, sync_playwright() as playwright:
        servers.run(site, "server", "serve")
        path = shutil.which(os.environ.get("CHROMIUM", "chromium"))
        browser = playwright.chromium.launch(executable_path=path)
        site.wait()
        with opened(browser, site, europe.france, "desktop") as (page, tools):
            received = first_visit(page, tools, europe.url("play:game"))
        for screen, person in zip(SCREENS, large.people.values(), strict=False):
            with opened(browser, site, person, screen) as (page, tools):
                taken, frames, pauses = handle_map(page, tools, large.url("play:game"))
            for name, times in taken.items():
                painted, answered = zip(*times, strict=True)
                taps.append([screen, name, median(painted), max(painted), median(answered)])
            pans.append([screen, len(frames), median(frames), quantiles(frames, n=20)[-1]])
            zooms.append([screen, len(pauses), median(pauses), max(pauses)])
    kb = {kind: n / 1000 for kind, n in [*received.most_common(), ("All", received.total())]}
    show(["First visit", *kb], [["kB", *kb.values()]])
    show(["Screen", "Tap", "Painted, ms", "At worst", "With the server's answer"], taps)
    show(["Screen", "Frames of panning", "Median, ms", "95th percentile"], pans)
    show(["Screen", "Zooms", "Redrawn, ms", "At worst"], zooms)
    return {
        "first_visit_kb": round(kb["All"], 1),
        "tap_ms": round(max(row[2] for row in taps)),
        "pan_frame_ms": round(max(row[3] for row in pans)),
        "zoom_ms": round(max(row[2] for row in zooms)),
    }
