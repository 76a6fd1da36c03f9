"""The icons of static/icons.svg."""

from functools import cache

from django.conf import settings
from django.templatetags.static import static


@cache
def sprite_url() -> str:
    return static("icons.svg")


@cache
def symbols() -> str:
    """The sprite's content, for a drawing that refers to no other file."""
    lines = (settings.ROOT / "static" / "icons.svg").read_text("utf-8").splitlines()
    return "".join(line for line in lines if line.startswith("<symbol"))
