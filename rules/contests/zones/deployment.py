"""Brigades, zones and formations: what makes a deployment legal."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

Line = Literal["rear", "centre", "front"]
Zone = Literal["left", "right", "front", "centre", "rear"]
Stance = Literal["attack", "defend"]

LINES: tuple[Line, ...] = ("rear", "centre", "front")
ZONES: tuple[Zone, ...] = ("left", "right", "front", "centre", "rear")
STANCES: tuple[Stance, ...] = ("attack", "defend")
FACING: dict[Zone, Zone] = {
    "left": "right",
    "right": "left",
    "front": "rear",
    "centre": "centre",
    "rear": "front",
}
LINE_SIZES: dict[Line, range] = {"rear": range(3, 6), "centre": range(2, 6), "front": range(1, 5)}

BRIGADES = 10
ZONE_SIZE = 3
STRENGTH_LIMIT = 1_000_000

Strength = Annotated[int, Meta(ge=1, le=STRENGTH_LIMIT)]
Amount = Annotated[int, Meta(ge=0, le=STRENGTH_LIMIT)]

# Files run from 0, the side's own left wing, to 4. A zone's brigades stand symmetrically.
_FILES = ((), (2,), (1, 3), (1, 2, 3))


class IllegalDeploymentError(ValueError):
    """The message is one line, fit to show to the player."""


class Brigade(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    zone: Zone
    stance: Stance
    strength: Strength = 1

    @property
    def attacks(self) -> bool:
        return self.stance == "attack"


class Reserve(Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    strength: Amount
    uses: Amount


class Deployment(Struct, frozen=True, forbid_unknown_fields=True):
    """One side, with zones named from its own point of view."""

    brigades: tuple[Brigade, ...]
    reserve: Reserve

    def strengths(self, zone: Zone, stance: Stance) -> list[int]:
        """Of its brigades with that zone and stance, the strongest first."""
        found = (b.strength for b in self.brigades if b.zone == zone and b.stance == stance)
        return sorted(found, reverse=True)


class Formation(NamedTuple):
    rear: int
    centre: int
    front: int

    def __str__(self) -> str:
        return f"{self.rear}-{self.centre}-{self.front}"


class Cell(Struct, frozen=True, gc=False):
    line: Line
    file: Annotated[int, Meta(ge=0, le=4)]

    @property
    def zone(self) -> Zone:
        return "left" if self.file == 0 else "right" if self.file == 4 else self.line


FORMATIONS = tuple(
    Formation(*sizes) for sizes in product(*LINE_SIZES.values()) if sum(sizes) == BRIGADES
)


def fault(brigades: Sequence[Brigade]) -> str | None:
    """Why the brigades may not stand so, or None if they may."""
    if len(brigades) != BRIGADES:
        return f"a side deploys {BRIGADES} brigades, not {len(brigades)}"
    if any(not 1 <= brigade.strength <= STRENGTH_LIMIT for brigade in brigades):
        return f"a brigade's strength is from 1 to {STRENGTH_LIMIT:,}"
    sizes = _sizes(brigades)
    for zone, size in zip(ZONES, sizes, strict=True):
        if size > ZONE_SIZE:
            return f"a zone holds at most {ZONE_SIZE} brigades, and the {zone} has {size}"
    if not _layouts(sizes):
        needs = ", ".join(f"{n[0]} to {n[-1]} in the {line} line" for line, n in LINE_SIZES.items())
        return f"the wings cannot be placed to make a formation, which has {needs}"
    return None


def formations(brigades: Sequence[Brigade]) -> tuple[Formation, ...]:
    """Those the brigades can make, the most even first."""
    return tuple(_layouts(_sizes(brigades)))


def place(brigades: Sequence[Brigade], formation: Formation | None = None) -> tuple[Cell, ...]:
    """A cell for each brigade, in their order. By default they make their first formation."""
    if reason := fault(brigades):
        raise IllegalDeploymentError(reason)
    layouts = _layouts(_sizes(brigades))
    cells = layouts.get(formation or next(iter(layouts)))
    if cells is None:
        raise IllegalDeploymentError(f"the brigades cannot make a {formation}")
    free = {zone: iter([cell for cell in cells if cell.zone == zone]) for zone in ZONES}
    return tuple(next(free[brigade.zone]) for brigade in brigades)


def _sizes(brigades: Sequence[Brigade]) -> tuple[int, ...]:
    zones = [brigade.zone for brigade in brigades]
    return tuple(map(zones.count, ZONES))


@cache
def _layouts(sizes: tuple[int, ...]) -> dict[Formation, tuple[Cell, ...]]:
    if max(sizes) > ZONE_SIZE:
        return {}
    size = dict(zip(ZONES, sizes, strict=True))
    middle = [Cell(line, file) for line in LINES for file in _FILES[size[line]]]
    found: dict[Formation, tuple[Cell, ...]] = {}
    for left, right in product(*(combinations(LINES, size[wing]) for wing in ZONES[:2])):
        cells = (*middle, *(Cell(line, 0) for line in left), *(Cell(line, 4) for line in right))
        in_line = Counter(cell.line for cell in cells)
        formation = Formation(*(in_line[line] for line in LINES))
        if formation in FORMATIONS:
            found.setdefault(formation, cells)
    return {key: found[key] for key in sorted(found, key=lambda f: (max(f) - min(f), f.front))}
