"""Looks at each page that shows something new, on a phone and a desktop, light and dark."""

import re
from collections import defaultdict
from pathlib import Path

from django.db import transaction
from django.test import Client

from tests.audit.scenes import Call
from tests.browser.access import fits, raw_ids, serious_faults
from tests.browser.conftest import DESKTOP, PHONE

ELEMENT = re.compile(r'<(\w+)(?:[^>]*? class="([^"]*)")?')
UNFOLD = "document.querySelectorAll('details').forEach((each) => (each.open = true))"


class Auditor:
    def __init__(self, browser, url: str, shots: Path | None):
        self.url, self.shots = url, shots
        self.page = browser.new_page(base_url=url)
        self.shapes = defaultdict(set)
        self.views = 0
        # The routes that gave a page, and those that gave a file, data or a fragment.
        self.pages, self.others = set(), set()

    def is_new_page(self, call: Call) -> bool:
        """One is passed over if its route has shown every kind of element in it, in its theme."""
        with transaction.atomic():
            client = Client(raise_request_exception=False)
            response = client.get(call.address, headers={"Cookie": call.cookie})
            # Messages must still be unread when the browser comes.
            transaction.set_rollback(True)
        status = response.status_code
        is_html = response.get("Content-Type", "").startswith("text/html")
        markup = response.text if is_html and not response.streaming else ""
        if "<html" not in markup:
            self.others |= {call.route} if status < 300 or status == 401 else set()
            return False
        self.pages |= {call.route} if status in (200, 410) else set()
        # The admin's routes share their templates, and so do the refusals.
        kind = "admin" if call.route.startswith("admin:") else call.route
        seen = self.shapes[kind if status == 200 else status, "theme-infernal" in markup]
        shape = set(ELEMENT.findall(markup))
        is_new = not shape <= seen
        seen |= shape
        return is_new

    def faults(self, call: Call) -> list[str]:
        page, found = self.page, []
        page.context.clear_cookies()
        if call.cookie:
            name, value = call.cookie.split("=")
            page.context.add_cookies([{"name": name, "value": value, "url": self.url}])
        page.set_viewport_size(PHONE)
        if page.goto(call.address).status >= 500:
            found.append("fails")
        self.views += 1
        page.evaluate(UNFOLD)
        # The admin shows rows as they are stored.
        if not call.route.startswith("admin:"):
            found += [f"shows a raw id: {each}" for each in raw_ids(page)]
        found += [] if fits(page) else ["scrolls sideways at 320 px"]
        for screen, scheme in ((PHONE, "light"), (DESKTOP, "dark")):
            page.set_viewport_size(screen)
            page.emulate_media(color_scheme=scheme)
            found += serious_faults(page)
            if self.shots:
                name = re.sub(r"\W+", "-", f"{call.route} {call.scene} {call.who} {scheme}")
                page.screenshot(path=self.shots / f"{name}.png", full_page=True)
            # Only colours differ between the schemes.
            page.emulate_media(color_scheme="dark" if scheme == "light" else "light")
            found += serious_faults(page, "color-contrast", "link-in-text-block")
        return list(dict.fromkeys(found))
