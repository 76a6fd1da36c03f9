"""What a browser would send from a page's own form, with the first of any choice left open."""

from html.parser import HTMLParser
from urllib.parse import urlsplit


class OwnForm(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.path, self.values = urlsplit(address).path, {}
        self.is_inside, self.select, self.textarea = False, None, None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name, value = given.get("name"), given.get("value")
        self.textarea = name if tag == "textarea" else None
        if tag == "form":
            is_own = urlsplit(given.get("action", "")).path in ("", self.path)
            self.is_inside = is_own and given.get("method") == "post"
        elif not self.is_inside:
            return
        elif tag == "select":
            self.select = name
        elif tag == "option":
            if "selected" in given or self.select not in self.values:
                self.values[self.select] = value
        elif given.get("type") == "radio":
            if "checked" in given or name not in self.values:
                self.values[name] = value
        elif given.get("type") == "checkbox":
            if "checked" in given:
                self.values.setdefault(name, []).append(value or "on")
        elif tag == "input" and given.get("type") != "submit":
            self.values[name] = value

    def handle_data(self, data):
        if self.is_inside and self.textarea:
            self.values[self.textarea], self.textarea = data.strip(), None


def fields_on(page, address):
    form = OwnForm(address)
    form.feed(page.text if page.get("Content-Type", "").startswith("text/html") else "")
    form.values.pop("csrfmiddlewaretoken", None)
    return {name: value for name, value in form.values.items() if name and value}
