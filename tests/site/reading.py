"""A page as its reader sees it."""

import re


def text_of(html):
    return " ".join(re.sub(r"<[^>]+>", " ", html).split())
