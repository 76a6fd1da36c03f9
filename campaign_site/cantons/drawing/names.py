"""Which place names can be shown at each zoom without touching."""

from collections.abc import Iterator
from itertools import product
from math import floor

from campaign_site.cantons.drawing.sheet import Sheet
from rules.world.board import Canton
from rules.world.ids import CantonId

# Pixels to a unit of the sheet at which each further set of names appears. See map.css and map.js.
ZOOMS = tuple(0.125 * 2 ** (detail / 2) for detail in range(8))
# Below this detail only strongholds are named.
LESSER_FROM = 3
CELL = 4


def detail_at(zoom: float) -> int:
    return sum(zoom >= each for each in ZOOMS[1:])


def first_shown(sheet: Sheet) -> dict[CantonId, int]:
    """The detail at which each name appears, to stay. The richest strongholds choose first."""
    ranked = sorted(sheet.board.cantons.values(), key=lambda canton: -canton.value)
    shown: dict[CantonId, int] = {}
    for detail, zoom in enumerate(ZOOMS[:-1]):
        taken = {cell for c in shown for cell in _cells(sheet, sheet.board[c], zoom)}
        if detail >= LESSER_FROM:
            taken.update(*(_cover(sheet, c, zoom, 9, -9, 7) for c in sheet.board.strongholds))
        for canton in ranked:
            if canton.id not in shown and (canton.value or detail >= LESSER_FROM):
                cells = set(_cells(sheet, canton, zoom))
                if taken.isdisjoint(cells):
                    taken |= cells
                    shown[canton.id] = detail
    return {canton: shown.get(canton, len(ZOOMS) - 1) for canton in sheet.at}


def _cells(sheet: Sheet, canton: Canton, zoom: float) -> Iterator[tuple[int, int]]:
    """The part of the screen that a name covers, judged by its length."""
    half = len(canton.name) * (3.6 if canton.value else 2.8) + 2
    return _cover(sheet, canton.id, zoom, half, 12, 23)


def _cover(
    sheet: Sheet, canton: CantonId, zoom: float, half: float, top: int, bottom: int
) -> Iterator[tuple[int, int]]:
    x, y = (n * zoom for n in sheet.at[canton])
    return product(
        range(floor((x - half) / CELL), floor((x + half) / CELL) + 1),
        range(floor((y + top) / CELL), floor((y + bottom) / CELL) + 1),
    )
