"""What both maps' design files hold, and how one becomes a briefing file."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from rules.world.atlas import Atlas, Caption, Link, Scenery
from rules.world.board import Terrain
from rules.world.briefing import Briefing, CantonPlan, GarrisonPlan, StrongholdPlan
from rules.world.opening import open_world
from tools.sheet import Degrees, Sheet
from tools.sources import CREDIT

BRIEFINGS = Path(__file__).parent.parent / "rules" / "briefings"
UNOWNED = "unowned"


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    at: Degrees
    terrain: Terrain = "plain"
    # An objective city's worth, which also picks its garrison.
    value: int = 0
    garrisoned: bool = True


class Design(Struct, frozen=True, forbid_unknown_fields=True):
    sheet: Sheet
    # Everything in a briefing but its cantons and atlas.
    briefing: dict[str, Any]
    # By owner, then by name.
    cantons: dict[str, dict[str, Seat]]
    # By the city's worth.
    garrisons: dict[int, GarrisonPlan]
    # Each run of canton ids is joined link by link.
    routes: dict[Literal["road", "lane"], list[list[str]]]
    # Placed in degrees.
    captions: list[Caption]

    @property
    def seats(self) -> dict[str, Seat]:
        return {slug(name): seat for held in self.cantons.values() for name, seat in held.items()}

    @property
    def links(self) -> tuple[Link, ...]:
        return tuple(
            Link(kind, ends)
            for kind, routes in self.routes.items()
            for route in routes
            for ends in pairwise(route)
        )

    def plans(self, borders: Iterable[tuple[str, str]] = ()) -> Iterator[CantonPlan]:
        """The cantons as towns, each at its seat."""
        joined = {frozenset(ends) for ends in (*borders, *(link.ends for link in self.links))}
        ids = list(self.seats)
        for owner, held in self.cantons.items():
            for name, seat in held.items():
                canton = slug(name)
                yield CantonPlan(
                    id=canton,
                    name=name,
                    neighbours=tuple(other for other in ids if {canton, other} in joined),
                    terrain=seat.terrain,
                    owner=None if owner == UNOWNED else owner,
                    stronghold=self._stronghold(seat),
                    at=self.sheet.spot(seat.at),
                )

    def _stronghold(self, seat: Seat) -> StrongholdPlan | None:
        if not seat.value:
            return None
        return StrongholdPlan(seat.value, self.garrisons[seat.value] if seat.garrisoned else None)

    def finish(self, cantons: Iterable[CantonPlan], scenery: Iterable[Scenery]) -> Briefing:
        atlas = Atlas(
            width=self.sheet.width,
            height=self.sheet.height,
            scenery=tuple(scenery),
            captions=tuple(replace(c, at=self.sheet.spot(c.at)) for c in self.captions),
            links=self.links,
            credit=CREDIT,
        )
        plain = msgspec.convert(self.briefing | {"cantons": ()}, Briefing)
        briefing = replace(plain, cantons=tuple(cantons), atlas=atlas)
        open_world(briefing)
        return briefing


def slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z]+", "-", letters.lower())


def save(briefing: Briefing, name: str) -> None:
    """Writes compact JSON with a state, canton or legion a line, so that a diff can be read."""
    text = msgspec.json.encode(briefing).decode()
    starts = r'(?<=[,\[])(?=\{"(?:id|kind|text)":|"(?:cantons|legions|settings|atlas)":)'
    (BRIEFINGS / f"{name}.json").write_text(re.sub(starts, "\n", text) + "\n", encoding="utf-8")
