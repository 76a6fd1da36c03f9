"""Private words, and every page on which they must not show."""

import re

from tests.site.hiding import NOISE
from tests.site.press.talking import (
    AUSTRIA,
    FRANCE,
    RUSSIA,
    say,
    walk,
)

TOKENS = re.compile(r'(name="token" value=")\w+')


def pages_of(person, *starts):
    found = walk(person, starts)
    return {
        NOISE.sub(r"\1", address): (
            response.status_code,
            sorted(response.headers),
            TOKENS.sub(r"\1", NOISE.sub(r"\1", response.text)),
        )
        for address, response in found.items()
    }


def intrigue(table):
    say(table.austria, RUSSIA, "Let us partition France")
    say(table.russia, AUSTRIA, "Agreed")
    say(table.russia, "alliance", "At dawn")
    table.russia.read("press:conversation", AUSTRIA)
    table.austria.post("press:notes", text="Russia is next")
    table.austria.post("press:mute", mute=FRANCE)
