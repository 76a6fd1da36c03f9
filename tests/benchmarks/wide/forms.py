"""What a browser would send from a page's own form, untouched."""

from html.parser import HTMLParser

from tests.site.access.walking import ask


class OwnForm(HTMLParser):
    def __init__(self, address):
        super().__init__()
        self.address, self.values = address, {}
        self.is_inside, self.select, self.textarea = False, None, None

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        name, value = given.get("name"), given.get("value")
        self.textarea = name if tag == "textarea" else None
        if tag == "form":
            is_own = given.get("action") in (None, "", self.address)
            self.is_inside = is_own and given.get("method") == "post"
        elif not self.is_inside:
            return
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in given or not self.values.get(self.select)):
            self.values[self.select] = value
        elif given.get("type") in ("checkbox", "radio"):
            if "checked" in given:
                self.values.setdefault(name, []).append(value or "on")
        elif tag == "input":
            self.values[name] = value

    def handle_data(self, data):
        if self.is_inside and self.textarea:
            self.values[self.textarea], self.textarea = data.strip(), None


def filled(stage, call):
    """A form's body: the call's own fields, and the page's for any others."""
    fields, *kind = call.body
    if kind:
        return call.body
    page, form = ask(stage, call.who, "get", call.address), OwnForm(call.address)
    form.feed(page.text if page.get("Content-Type", "").startswith("text/html") else "")
    form.values.pop("csrfmiddlewaretoken", None)
    return ({name: value for name, value in form.values.items() if name and value} | fields,)
