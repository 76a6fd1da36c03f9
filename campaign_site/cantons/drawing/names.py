"""Where each place name stands, and which can be shown at each zoom without touching."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import floor
from typing import NamedTuple

from campaign_site.cantons.drawing.sheet import Sheet
from rules.world.board import Canton
from rules.world.ids import CantonId

# Pixels to a unit of the sheet at which each further set of names appears. See map.css and map.js.
ZOOMS = tuple(0.125 * 2 ** (detail / 2) for detail in range(8))
# Below this detail only strongholds are named.
LESSER_FROM = 3
# The zoom at which names are fitted between the pieces: a game opens no further out.
PLAYING = ZOOMS[5]
CELL = 4


class Box(NamedTuple):
    """In pixels from a canton's point."""

    left: float
    top: float
    right: float
    bottom: float

    def overlap(self, other: "Box", dx: float, dy: float) -> float:
        wide = min(self.right, other.right + dx) - max(self.left, other.left + dx)
        high = min(self.bottom, other.bottom + dy) - max(self.top, other.top + dy)
        return max(0, wide) * max(0, high)


# The room that pieces may take at that zoom: a counter, or one above a fort and its garrison.
COUNTER, MANNED_FORT = Box(-23, -11, 23, 11), Box(-23, -34, 34, 11)
FORT = Box(-9, -9, 9, 7)


class Stand(NamedTuple):
    """A name's text-anchor, and how many ems it lies from its canton's point."""

    anchor: str
    dx: float
    dy: float

    def box(self, canton: Canton) -> Box:
        """Judged by the name's length."""
        em = 15 if canton.value else 12
        width = len(canton.name) * em * 0.48 + 4
        left = self.dx * em - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        return Box(left, (self.dy - 0.7) * em, left + width, (self.dy + 0.15) * em)


BELOW = Stand("middle", 0, 1.6)
ASKEW = Stand("end", 1, 1.6), Stand("start", -1, 1.6)
# Only by a fort, whose counter stands above it and whose garrison is written on its right.
BESIDE = Stand("end", -0.9, 0.45)


def detail_at(zoom: float) -> int:
    return sum(zoom >= each for each in ZOOMS[1:])


def stand_of(sheet: Sheet, canton: Canton) -> Stand:
    """Below its point, unless its neighbours' pieces would hide less of it somewhere else."""
    x, y = sheet.at[canton.id]

    def hidden(stand: Stand) -> float:
        box = stand.box(canton)
        return sum(
            box.overlap(
                MANNED_FORT if sheet.board[near].value else COUNTER,
                (sheet.at[near][0] - x) * PLAYING,
                (sheet.at[near][1] - y) * PLAYING,
            )
            for near in canton.neighbours
        )

    if not hidden(BELOW):
        return BELOW
    return min((BELOW, *ASKEW, BESIDE) if canton.value else (BELOW, *ASKEW), key=hidden)


def first_shown(sheet: Sheet, stands: Mapping[CantonId, Stand]) -> dict[CantonId, int]:
    """The detail at which each name appears, to stay. The richest strongholds choose first."""
    ranked = sorted(sheet.board.cantons.values(), key=lambda canton: -canton.value)
    boxes = {canton.id: stands[canton.id].box(canton) for canton in ranked}
    shown: dict[CantonId, int] = {}
    for detail, zoom in enumerate(ZOOMS[:-1]):
        taken = {cell for c in shown for cell in _cells(sheet, c, zoom, boxes[c])}
        forts = {cell for c in sheet.board.strongholds for cell in _cells(sheet, c, zoom, FORT)}
        for canton in ranked:
            if canton.id not in shown and (canton.value or detail >= LESSER_FROM):
                cells = set(_cells(sheet, canton.id, zoom, boxes[canton.id]))
                if taken.isdisjoint(cells) and (canton.value or forts.isdisjoint(cells)):
                    taken |= cells
                    shown[canton.id] = detail
    return {canton: shown.get(canton, len(ZOOMS) - 1) for canton in sheet.at}


def _cells(sheet: Sheet, canton: CantonId, zoom: float, box: Box) -> Iterator[tuple[int, int]]:
    """The part of the screen that a box covers."""
    x, y = (n * zoom for n in sheet.at[canton])
    return product(
        range(floor((x + box.left) / CELL), floor((x + box.right) / CELL) + 1),
        range(floor((y + box.top) / CELL), floor((y + box.bottom) / CELL) + 1),
    )
