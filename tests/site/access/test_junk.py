"""Junk in every form and link that the pages offer, and in every part of every address."""

import os
import re
from html.parser import HTMLParser
from random import Random
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit

from django.urls import resolve

from tests.site.access.stage import HOSTILE, MARK
from tests.site.access.walking import addresses, ask

JUNK = [
    *("", " ", "a\0b", HOSTILE, "a\r\nBcc: b@example.org", "é" * 300, "x" * 30_000),
    *("-1", "0", "9" * 10, "9" * 30, "9" * 5_000, "²", "nan", "1e999"),
    *("0001-01-01T00:00", "9999-12-31T23:59", "9999-12-31", "[" * 5_000),
    *('"\\ud800"', '{"order": "march", "legion": "\\u0000", "path": ["\\ud800"]}', b"\xed\xa0\x80"),
]
# For each form or link. More make a longer search.
TRIES = int(os.environ.get("REGENCY_JUNK_TRIES", "4"))
FILLERS = {"number": "1", "date": "2030-01-07", "datetime-local": "2030-01-07T12:00"}


class Offers(HTMLParser):
    """What a page can send: a method, an address and the fields, filled in plausibly."""

    def __init__(self, address, html):
        super().__init__()
        self.address, self.found, self.fields, self.form, self.menu = address, [], {}, None, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        said = dict(attributes)
        name, kind = said.get("name"), said.get("type")
        if tag == "form":
            self.fields = {}
            self.form = said.get("method", "get"), said.get("action") or said.get("hx-post", "")
        elif tag == "button" and self.form:
            pressed = {name: said.get("value", "")} if name else {}
            self._offer(self.form[0], said.get("formaction", self.form[1]), self.fields, pressed)
        elif tag == "option" and self.menu and (said.get("value") and not self.fields[self.menu]):
            self.fields[self.menu] = said["value"]
        elif tag in ("input", "textarea", "select") and name and name != "csrfmiddlewaretoken":
            self.menu = name if tag == "select" else None
            empty = "" if self.menu or kind == "hidden" else FILLERS.get(kind, "Words")
            self.fields.setdefault(name, said.get("value") or empty)
        if "?" in (link := said.get("hx-get") or said.get("href") or "") and link[0] in "/?":
            self._offer("get", link.partition("?")[0], dict(parse_qsl(urlsplit(link).query)), {})

    def _offer(self, method, action, fields, pressed):
        self.found.append((method, urljoin(self.address, action), fields, pressed))


def everything_offered(stage):
    """One of each kind, and who was offered it."""
    offered = {}
    for name, address, _ in addresses(stage):
        for who in ["operator"] if name.startswith("admin:") else ["owner", "umpire", "rival"]:
            response = ask(stage, who, "get", address)
            if response.status_code != 200 or "html" not in response["Content-Type"]:
                continue
            for method, action, fields, pressed in Offers(address, response.text).found:
                route = resolve(urlsplit(action).path).view_name
                fields = fields | pressed
                offered.setdefault((method, route, *sorted(fields)), (who, method, action, fields))
            if who == "owner" and not name.startswith("tabletop:"):
                break
    return offered.values()


def fault_in(response):
    if response.status_code >= 500:
        return repr(response.exc_info[1])[:200]
    body = b"" if response.streaming else response.content
    return MARK.encode() in body and "html" in response["Content-Type"] and "markup"


def test_junk_in_any_form_or_link_is_taken_as_text_or_refused(stage):
    rng, found, accepted = Random(0), set(), 0
    for who, method, action, fields in everything_offered(stage):
        cases = [(name, junk) for name in fields for junk in JUNK]
        for name, junk in rng.sample(cases, min(TRIES, len(cases))):
            said = urlencode(fields | {name: junk})
            if method == "get":
                response = ask(stage, who, "get", f"{action.partition('?')[0]}?{said}")
            else:
                response = ask(
                    stage, who, "post", action, said, "application/x-www-form-urlencoded"
                )
            accepted += bool(response.wrote)
            if fault := fault_in(response):
                found.add(f"{method} {action} {name}={junk[:20]!r}: {fault}")
    assert not found, "\n".join(sorted(found))
    assert accepted > 10


def test_junk_in_an_address_finds_nothing(stage):
    found = []
    for name, address, _ in addresses(stage):
        who = "operator" if name.startswith("admin:") else "owner"
        path = urlsplit(address).path
        for key, value in resolve(path).kwargs.items():
            if key == "slug" or f"/{value}" not in path:
                continue
            for junk in ("9" * 30, "\0", HOSTILE):
                spoilt = re.sub(f"(.*)/{re.escape(str(value))}", rf"\1/{quote(junk)}", path)
                for method in ("get", "post"):
                    if fault := fault_in(ask(stage, who, method, spoilt)):
                        found.append(f"{method} {spoilt}: {fault}")
    assert not found, "\n".join(found)
