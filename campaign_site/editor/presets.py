"""The three ways to start an empty briefing."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.world.atlas import Atlas
from rules.world.briefing import Briefing
from rules.world.settings import Settings

_AT_WAR = Settings(relation="war", charted=True, slots=4, rout=40, deeds=5)


class Preset(NamedTuple):
    name: str
    blurb: str
    settings: Settings

    def briefing(self) -> Briefing:
        return Briefing((), (), name=self.name, settings=self.settings, atlas=Atlas(1600, 1200))


PRESETS = {
    "tabletop": Preset(
        "A club’s tabletop campaign",
        "March online, and fight the battles on your own table. Ten turns.",
        replace(_AT_WAR, battles="tabletop", last_turn=10, overtime=2),
    ),
    "quick": Preset(
        "A quick online war",
        "Battles are settled as the turn closes, so nobody waits. Twelve turns.",
        replace(_AT_WAR, last_turn=12, overtime=3),
    ),
    "bluffed": Preset(
        "Online bluffed battles",
        "Both sides deploy in secret for every battle. Eighteen turns.",
        replace(_AT_WAR, battles="zones", last_turn=18),
    ),
}
