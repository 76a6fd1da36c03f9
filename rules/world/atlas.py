"""How a map looks. The rules never read it: they know only neighbours."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.world.ids import CantonId

Coordinate = Annotated[float, Meta(ge=-100_000, le=100_000)]
Point = tuple[Coordinate, Coordinate]  # x runs right, y down
Line = tuple[Point, ...]
Length = Annotated[float, Meta(gt=0, le=100_000)]


class Scenery(Struct, frozen=True, forbid_unknown_fields=True):
    """Land beyond the cantons and lakes are closed rings; rivers and the graticule are open."""

    kind: Literal["land", "lake", "river", "graticule"]
    lines: tuple[Line, ...]


class Caption(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The name of a sea, or of land that is out of play."""

    text: Annotated[str, Meta(max_length=80)]
    at: Point
    kind: Literal["sea", "land"] = "sea"
    angle: Annotated[float, Meta(ge=-180, le=180)] = 0


class Link(Struct, frozen=True, forbid_unknown_fields=True):
    """A line drawn between two neighbours that share no border."""

    kind: Literal["road", "lane"]
    ends: tuple[CantonId, CantonId]


class Atlas(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    width: Length = 1000
    height: Length = 1000
    # Opposite edges meet: some neighbours lie on the far side.
    wraps: bool = False
    # The SHA-256 of an uploaded picture that is stretched under the whole map.
    picture: Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")] | None = None
    scenery: tuple[Scenery, ...] = ()
    captions: tuple[Caption, ...] = ()
    links: tuple[Link, ...] = ()
    credit: Annotated[str, Meta(max_length=200)] = ""
