"""A view as a PNG, for mail, where SVG is not shown. It is framed on the viewer's own affairs."""

from collections.abc import Iterable, Mapping
from io import BytesIO
from math import atan2, cos, sin

import shapely
from PIL import Image

from campaign_site.cantons.charts import Chart
from campaign_site.cantons.drawing.easel import HALO, INK, SIZE, Easel, areas, underlay
from campaign_site.cantons.drawing.geometry import area_of, towards
from campaign_site.cantons.drawing.marks import Arrow, Marks
from campaign_site.cantons.drawing.pieces import thousands
from campaign_site.cantons.drawing.sheet import PITCH
from campaign_site.cantons.liveries import HATCHES, NEUTRAL, Livery
from rules.world.ids import CantonId, StateId
from rules.world.pieces import Legion
from rules.world.position import View

# As in map.css.
SEA, WATER, PAPER, LAND, BEYOND = "#a9c2c2", "#4f777f", "#e9dfc6", "#f6ecd0", "#e2d8bd"
FAINT, BORDER, FOG, BATTLE = "#77664a", "#c3b69a", "#a5a49e", "#b3261e"


def paint(chart: Chart, view: View, liveries: Mapping[StateId, Livery], marks: Marks) -> bytes:
    painter = Painter(chart, view, liveries, marks)
    painter.ground()
    painter.realms()
    painter.fog()
    painter.pieces()
    painter.names()
    # Pillow does not smooth edges, so it is painted at twice the size.
    picture = painter.easel.image.reduce(2).quantize(128, Image.Quantize.FASTOCTREE)
    picture.save(file := BytesIO(), "PNG")
    return file.getvalue()


def _focus(view: View, marks: Marks) -> list[CantonId]:
    if view.opened or not view.state:
        return list(view.board.cantons)
    ours = [x.canton for x in view.legions.values() if x.state == view.state]
    ours += view.strongholds_of(view.state)
    ours += (c for arrow in marks.arrows if arrow.state == view.state for c in arrow.cantons)
    return ours or list(view.board.cantons)


class Painter:
    def __init__(
        self, chart: Chart, view: View, liveries: Mapping[StateId, Livery], marks: Marks
    ) -> None:
        self.sheet, self.view, self.liveries, self.marks = chart.plate.sheet, view, liveries, marks
        self.easel = Easel(self.sheet, _focus(view, marks))
        self.areas = {c: a for c, a in areas(self.sheet).items() if self.easel.shows(a)}
        self.towns = [canton for canton in self.areas if canton not in self.sheet.shapes]
        # Pieces shrink where cantons are small.
        self.unit = max(1.3, min(2.6, self.easel.zoom * PITCH / 64))

    def _livery(self, state: StateId | None) -> Livery:
        return self.liveries[state] if state else NEUTRAL

    def _at(self, canton: CantonId) -> tuple[float, float]:
        return self.easel.spot(self.sheet.at[canton])

    def _scenery(self, kind: str) -> Iterable[shapely.Geometry]:
        sheet = self.sheet
        return (area_of(sheet.rings(s.lines)) for s in sheet.atlas.scenery if s.kind == kind)

    def ground(self) -> None:
        easel, sheet = self.easel, self.sheet
        shapes = {c: area for c, area in self.areas.items() if c in sheet.shapes}
        if sheet.atlas.picture:
            easel.lay(underlay(sheet.atlas.picture))
        else:
            beyond = list(self._scenery("land"))
            at_sea = not sheet.atlas.wraps and (sheet.shapes or beyond)
            easel.image.paste(SEA if at_sea else PAPER, (0, 0, *SIZE))
            easel.outline([*beyond, *shapes.values()], WATER, 6)
            easel.wash(beyond, BEYOND)
            easel.wash(shapes.values(), LAND)
            easel.wash(self._scenery("lake"), SEA)
        for terrain, strength in (("rough", 36), ("impassable", 130)):
            rugged = (a for c, a in shapes.items() if sheet.board[c].terrain == terrain)
            easel.wash(rugged, FAINT, strength)
        easel.outline(shapes.values(), BORDER, 2)
        roads = [(town, near) for town in self.towns for near in sheet.board[town].neighbours]
        for ends in roads + [link.ends for link in sheet.atlas.links]:
            for stroke in sheet.strokes(ends):
                easel.line(stroke, FAINT, 3)

    def realms(self) -> None:
        for state in self.view.states:
            lands = [a for c, a in self.areas.items() if self.view.supposed_owner(c) == state]
            if lands:
                livery, realm = self.liveries[state], shapely.union_all(lands)
                self.easel.tint(realm, livery.colour, HATCHES[livery.hatch][1])
                self.easel.outline([realm], FAINT, 3)

    def fog(self) -> None:
        unseen = (area for c, area in self.areas.items() if c not in self.view.in_sight)
        self.easel.wash(unseen, FOG, 150)

    def pieces(self) -> None:
        view = self.view
        for canton in self.areas:
            if canton in view.board.strongholds or canton in self.towns:
                self._seat(canton)
        for arrow in self.marks.arrows:
            if len(arrow.cantons) > 1:
                self._arrow(arrow)
        old = sorted(view.sightings.values(), key=lambda seen: seen.turn)
        latest = {seen.legion.id: (seen.legion, seen.turn) for seen in old if seen.legion}
        for legion, turn in latest.values():
            if legion.id not in view.legions:
                self._counter(legion, f"turn {turn}" if turn else "at the start")
        for legion in sorted(view.legions.values(), key=lambda x: view.board.order[x.canton]):
            self._counter(legion)
        for canton in (*self.marks.battles, *(each.canton for each in view.engagements)):
            self._battle(canton)

    def _seat(self, canton: CantonId) -> None:
        """A stronghold, or the dot of a town."""
        pen, at, value = self.easel.pen, self._at(canton), self.view.board[canton].value
        livery = self._livery(self.view.supposed_owner(canton))
        if value:
            pen.regular_polygon((*at, 11 * self.unit), 4, 45, livery.colour, INK, 3)
            self.easel.write(at, str(value), 12 * self.unit, livery.ink)
        else:
            pen.circle(at, 4 * self.unit, HALO, INK, 3)

    def _arrow(self, arrow: Arrow) -> None:
        easel, colour = self.easel, self._livery(arrow.state).colour
        *_, last = strokes = self.sheet.strokes(arrow.cantons)
        last[-1] = towards(last[-1], last[-2], 44)
        for ink, width in ((HALO, 7), (colour, 4)):
            for stroke in strokes:
                easel.line(stroke, ink, round(width * self.unit))
        (x0, y0), (x, y) = map(easel.spot, last[-2:])
        way, size = atan2(y - y0, x - x0), 9 * self.unit
        head = [(x + size * cos(way + turn), y + size * sin(way + turn)) for turn in (0, 2.2, -2.2)]
        easel.pen.polygon(head, colour, INK)

    def _counter(self, legion: Legion, seen: str = "") -> None:
        """It bears its state's first letters, for those who cannot tell the colours apart."""
        (x, y), unit, livery = self._at(legion.canton), self.unit, self._livery(legion.state)
        if legion.canton in self.view.board.strongholds or legion.canton in self.towns:
            y -= 19 * unit
        fill, edge, ink = (HALO, livery.colour, FAINT) if seen else (livery.colour, INK, livery.ink)
        box = x - 23 * unit, y - 10 * unit, x + 23 * unit, y + 10 * unit
        self.easel.pen.rounded_rectangle(box, (3 if legion.state else 10) * unit, fill, edge, 3)
        self.easel.reserve(box)
        mark = livery.name[:2] if legion.state and self.easel.can_write(livery.name[:2]) else ""
        self.easel.write((x, y), f"{mark} {thousands(legion.men)}".strip(), 14 * unit, ink)
        self.easel.label((x, y - 16 * unit), seen, 10 * unit, FAINT)

    def _battle(self, canton: CantonId) -> None:
        (x, y), pen, arm = self._at(canton), self.easel.pen, 4.5 * self.unit
        x, y = x - 28 * self.unit, y - 12 * self.unit
        pen.circle((x, y), 9 * self.unit, BATTLE, HALO, 3)
        for rise in (arm, -arm):
            pen.line((x - arm, y - rise, x + arm, y + rise), HALO, 4)

    def names(self) -> None:
        """Strongholds first, then where legions stand, then the rest while there is room."""
        view, unit = self.view, self.unit
        cantons = [view.board[canton] for canton in self.areas]
        for canton in sorted(cantons, key=lambda c: (-c.value, not view.at(c.id))):
            x, y = self._at(canton.id)
            if canton.value or view.at(canton.id) or (unit > 1.6 and canton.id in view.in_sight):
                size, ink = (16, INK) if canton.value else (12, FAINT)
                self.easel.label((x, y + 19 * unit), canton.name, size * unit, ink)
