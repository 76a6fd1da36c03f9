"""The parts of a map that never change. They have no colours: the page lends them its own."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress, product
from math import dist
from zlib import crc32

import shapely

from campaign_site.cantons.drawing.geometry import Dot, area_of, escape, path, paths, towards
from campaign_site.cantons.drawing.names import ZOOMS, Stand, first_shown, stand_of
from campaign_site.cantons.drawing.sheet import PITCH, Sheet
from rules.world.ids import CantonId

DISTRICT = 6 * PITCH
RELIEF = {
    "rough": "m-10 4q6-11 10-11t10 11m-9-8 1 6m2-4 2 5",
    "impassable": "m-13 8l12-21 5 9 3-3 7 15m-15-21-2 10 3 4-1 7m5-12 2 11",
}


def scenery(sheet: Sheet) -> dict[str, str]:
    lines: dict[str, str] = dict.fromkeys(("land", "lake", "river", "graticule"), "")
    for each in sheet.atlas.scenery:
        closed = each.kind in ("land", "lake")
        lines[each.kind] += paths(
            sheet.rings(each.lines) if closed else map(sheet.line, each.lines)
        )
    return {kind: drawn(line) for kind, line in lines.items()}


def drawn(line: str) -> str:
    return f'<path d="{line}"/>' if line else ""


def districts(sheet: Sheet, cantons: Iterable[CantonId]) -> list[list[CantonId]]:
    """Cantons that lie near enough to share a path. To repaint any part of a path a browser
    strokes all of it, which for one across a large map takes most of a tenth of a second."""
    squares = defaultdict(list)
    for canton in cantons:
        x, y = sheet.at[canton]
        squares[x // DISTRICT, y // DISTRICT].append(canton)
    return list(squares.values())


def relief(sheet: Sheet, terrain: str) -> str:
    """Hills or peaks, strewn over every canton of a terrain."""
    cantons = [c.id for c in sheet.board.cantons.values() if c.terrain == terrain]
    return "".join(
        drawn("".join(f"M{x} {y}{RELIEF[terrain]}" for c in near for x, y in _strewn(sheet, c)))
        for near in districts(sheet, cantons)
    )


def _strewn(sheet: Sheet, canton: CantonId) -> list[Dot]:
    x0, y0 = sheet.at[canton]
    if canton not in sheet.shapes:
        return [(x0 - 30, y0 - 12), (x0 + 30, y0 - 14), (x0 + 44, y0 - 2)]
    inside = area_of(sheet.shapes[canton]).buffer(-11, quad_segs=1)
    if inside.is_empty:
        return []
    left, top, right, bottom = map(round, inside.bounds)
    # A vast canton gets them further apart, not more of them.
    step = max(24, max(right - left, bottom - top) // 14)
    spots = []
    for (row, y), x in product(enumerate(range(top, bottom, step)), range(left, right, step + 6)):
        jitter = crc32(f"{x} {y}".encode())
        spots.append((x + row % 2 * step // 2 + jitter % 9, y + jitter // 9 % 9))
    return list(compress(spots, shapely.contains_xy(inside, spots))) if spots else []


def links(sheet: Sheet) -> dict[str, str]:
    """Roads and sea lanes. A town has a road to each neighbour, whether or not one is listed."""
    order = sheet.board.order
    kinds = {
        frozenset((town.id, near)): "road"
        for town in sheet.board.cantons.values()
        if town.id not in sheet.shapes
        for near in town.neighbours
    } | {frozenset(link.ends): link.kind for link in sheet.atlas.links}
    lines = {"road": "", "lane": ""}
    for ends, kind in kinds.items():
        for stroke in sheet.strokes(sorted(ends, key=order.__getitem__)):
            lines[kind] += path(stroke) if kind == "road" else _bowed(stroke[0], stroke[-1])
    return {kind: drawn(line) for kind, line in lines.items()}


def _bowed(start: Dot, end: Dot) -> str:
    (x0, y0), (x, y) = towards(start, end, 14), towards(end, start, 14)
    bow = min(0.12, PITCH / 3 / (dist(start, end) or 1))
    bend = f"{(x0 + x) / 2 + (y - y0) * bow:.0f} {(y0 + y) / 2 - (x - x0) * bow:.0f}"
    return f"M{x0} {y0}Q{bend} {x} {y}"


def captions(sheet: Sheet, kind: str) -> str:
    return "".join(
        '<text transform="translate({} {})rotate({:.0f})">{}</text>'.format(
            *sheet.dot(caption.at), caption.angle, escape(caption.text)
        )
        for caption in sheet.atlas.captions
        if caption.kind == kind
    )


def names(sheet: Sheet) -> Iterator[tuple[str, str]]:
    """The place names, in one part for each rank and detail."""
    stands = {key: stand_of(sheet, canton) for key, canton in sheet.board.cantons.items()}
    shown = first_shown(sheet, stands)
    for rank, detail in product(("lesser", "greater"), range(len(ZOOMS))):
        due = (
            canton.id
            for canton in sheet.board.cantons.values()
            if shown[canton.id] == detail and bool(canton.value) == (rank == "greater")
        )
        texts = (
            _text(_name(sheet.board[c].name, sheet.at[c], stands[c]) for c in near)
            for near in districts(sheet, due)
        )
        yield f"names {rank} from-{detail}", "".join(texts)


def _text(names: Iterable[str]) -> str:
    """Names share an element, as a browser goes through every one of those at each repaint."""
    return f"<text>{spans}</text>" if (spans := "".join(names)) else ""


def _name(name: str, at: Dot, stand: Stand) -> str:
    aside = f' dx="{stand.dx}em" text-anchor="{stand.anchor}"' if stand.dx else ""
    place = f'x="{at[0]}" y="{at[1]}" dy="{stand.dy}em"{aside}'
    # Isolated, or two names in a right-to-left script would run into each other.
    return f'<tspan unicode-bidi="isolate" {place}>{escape(name)}</tspan>'


def echoes(sheet: Sheet) -> dict[str, str]:
    """Beyond each wrapping edge, a faint copy of the cantons that lie across it."""
    shapes, labels = [], []
    for canton, (dx, dy) in sheet.echoes():
        shapes += [[(x + dx, y + dy) for x, y in ring] for ring in sheet.shapes.get(canton, [])]
        x, y = sheet.at[canton]
        labels.append(_name(sheet.board[canton].name, (x + dx, y + dy), Stand("middle", 0, 0.3)))
    return {"echo": drawn(paths(shapes)), "echo-names": _text(labels)}
