"""What a chronicle needs besides its story, as links or bound into one file."""

import re
from base64 import b64encode
from functools import cache
from pathlib import Path

from django.conf import settings
from django.utils.safestring import SafeString

from rules.world.theme import themes

STYLES = (
    "vendor/fonts.css",
    "site/base.css",
    "site/controls.css",
    "map/map.css",
    "play/boards.css",
    "gazette/sketch.css",
    "chronicle/chronicle.css",
    *(theme.stylesheet for theme in themes().values() if theme.stylesheet),
)
SCRIPTS = (
    *("vendor/d3-zoom.min.js", "map/lettering.js", "map/map.js"),
    *("chronicle/stage.js", "chronicle/replay.js"),
)


def _static(name: str) -> Path:
    return settings.ROOT / "static" / name


def data_url(content_type: str, content: bytes | memoryview) -> str:
    return f"data:{content_type};base64,{b64encode(content).decode()}"


def _font(found: re.Match[str]) -> str:
    return f'url("{data_url("font/woff2", _static("vendor/" + found[1]).read_bytes())}")'


@cache
def bound() -> dict[str, object]:
    """The styles with their fonts, the scripts, and the licences that must go with them."""
    css, script = ("\n".join(_static(x).read_text("utf-8") for x in of) for of in (STYLES, SCRIPTS))
    return {
        "css": SafeString(re.sub(r'url\("([\w-]+\.woff2)"\)', _font, css)),
        "script": SafeString(script),
        "licences": [
            (file.name.removesuffix(".LICENSE.txt"), file.read_text("utf-8"))
            for file in sorted(_static("vendor").glob("*.LICENSE.txt"))
        ],
    }
