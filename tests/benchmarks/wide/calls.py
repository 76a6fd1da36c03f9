"""The two things that are timed in this process: a request, and any other job."""

import json
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import urlencode

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

JSON, FORM = "application/json", "application/x-www-form-urlencoded"


class Call(NamedTuple):
    """A request. Unless it is answered with `status`, it has not done its work."""

    method: str
    route: str
    address: str
    who: str = "owner"
    # Where it is timed, and in what state.
    place: str = ""
    # A form's fields, which are added to those on its page, or the API's JSON.
    fields: dict | None = None
    kind: str = FORM
    htmx: bool = False
    status: int = 200
    # What shows that it did its work, given the response. For a POST, by default, a changed row.
    proof: Callable | None = None
    # Whether the scene goes on from what it did, which is otherwise undone.
    stands: bool = False
    # Whether it is only tried, at a place where its route may have nothing to show.
    tried: bool = False

    @property
    def name(self):
        return f"{self.method} {self.route}"

    def but(self, state="", **changes):
        return self._replace(place=f"{self.place} {state}".strip(), **changes)

    def then(self):
        return self._replace(stands=True)

    def by_htmx(self):
        return self.but("htmx", htmx=True, status=200)

    def as_page(self, status=200):
        """A POST that is answered with a page, and has nothing to write."""
        return self._replace(status=status, proof=lambda response: response.content)

    def body(self, on_page):
        """The content and its type."""
        if self.kind == JSON:
            return json.dumps(self.fields), JSON
        fields = on_page | self.fields
        if "file" not in fields:
            return urlencode(fields, doseq=True), FORM
        fields["file"].seek(0)
        # Not the very constant, or `RequestFactory` would encode it again.
        return encode_multipart(BOUNDARY, fields), f"{MULTIPART_CONTENT};"


class Chore(NamedTuple):
    """`prepare` returns the job. What either writes is undone."""

    name: str
    prepare: Callable
    place: str = ""


def get(route, /, *args, who="owner", **query):
    return Call("get", route, reverse(route, args=args, query=query), who)


def post(route, /, *args, who="owner", query=None, **fields):
    call = Call("post", route, reverse(route, args=args, query=query), who, fields=fields)
    return call._replace(kind=JSON) if route.startswith("api:") else call._replace(status=302)


def is_attachment(response):
    return response["Content-Disposition"].startswith("attachment")
