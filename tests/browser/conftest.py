"""Chromium against a live site whose turns close, and whose mail goes, by themselves."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from campaign_site.notices.tasks import deliver
from campaign_site.turns.tasks import sweep
from campaign_site.waking import Ticker

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 320, "height": 640}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium_path():
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        pytest.skip("Chromium is not on PATH; CHROMIUM may name it")
    return path


@pytest.fixture(scope="session")
def chromium(chromium_path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path)
        yield browser
        browser.close()


@pytest.fixture
def site(chromium, live_server, transactional_db, settings):
    settings.SITE_URL = live_server.url
    settings.SWEEP_SECONDS = 0.5
    tickers = [Ticker(sweep), Ticker(deliver)]
    for ticker in tickers:
        ticker.start()
    yield live_server
    for ticker in tickers:
        ticker.stop()


@pytest.fixture
def open_page(chromium, site):
    """Opens a browser of its own, signed in as a `Person` if one is given.

    Any script error or breach of the content security policy fails the test.
    """
    contexts, faults = [], []

    def note(message):
        # htmx logs these two for a request that a newer one replaced on purpose.
        aborted = message.text.startswith(("htmx:sendAbort", "htmx:afterRequest"))
        if message.type == "error" and not aborted and "status" not in message.text.lower():
            faults.append(message.text)

    def opener(person=None, *, phone=False, **options):
        screen = {"viewport": PHONE, "has_touch": True} if phone else {"viewport": DESKTOP}
        contexts.append(context := chromium.new_context(base_url=site.url, **screen | options))
        if person:
            session = person.client.cookies["sessionid"].value
            context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note)
        return page

    yield opener
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def shot():
    """Saves a screenshot where REGENCY_SHOTS says, and checks that the page fits its screen."""

    def take(page, name):
        page.wait_for_load_state("load")
        if folder := os.environ.get("REGENCY_SHOTS"):
            page.wait_for_timeout(400)
            page.screenshot(
                path=Path(folder) / f"{name}-{page.viewport_size['width']}.png", full_page=True
            )
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name

    return take
