"""A page's one very large part goes in last. A template would copy it at every level of nesting."""

from django.http import HttpResponse

# Where it goes. No user's text can hold this, since that is escaped.
MARK = b"<!--spliced-->"


def spliced(page: HttpResponse, markup: bytes) -> HttpResponse:
    before, after = page.content.split(MARK)
    page.content = b"".join((before, markup, after))
    return page
