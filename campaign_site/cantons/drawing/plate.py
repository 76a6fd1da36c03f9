"""Everything about a map's drawing that is the same for every viewer, worked out once."""

from collections.abc import Sequence, Set
from functools import cached_property, lru_cache
from itertools import filterfalse

from campaign_site.cantons.drawing import terrain
from campaign_site.cantons.drawing.borders import Border, Borders
from campaign_site.cantons.drawing.geometry import escape, paths
from campaign_site.cantons.drawing.names import ZOOMS, detail_at
from campaign_site.cantons.drawing.sheet import Sheet
from rules.world.ids import CantonId

# An outline this short costs a page less than a reference to it would.
SHORT = 70
TOWN = 34
# The width in pixels that is assumed where no script measures it.
USUAL_WIDTH = 900


class Plate:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.ids = {canton: escape(canton) for canton in sheet.at}
        self.names = {c.id: escape(c.name) for c in sheet.board.cantons.values()}
        self.places = {canton: f"translate({x} {y})" for canton, (x, y) in sheet.at.items()}
        self.outlines = {canton: self._outline(canton) for canton in sheet.at}
        # Outlines that stay in the terrain file, each with its id there.
        self.filed = {
            canton: f"c{place}"
            for place, (canton, outline) in enumerate(self.outlines.items())
            if len(outline) > SHORT
        }
        self.towns = [canton for canton in sheet.at if canton not in sheet.shapes]
        self._short = sheet.shapes.keys() - self.filed
        self._apart = list(filterfalse(self._short.__contains__, sheet.at))
        self.frame = 'x="{}" y="{}" width="{}" height="{}"'.format(*sheet.box)
        self.detail = detail_at(USUAL_WIDTH / sheet.box[2])
        self.layers = lru_cache(maxsize=4)(self._layers)

    def _outline(self, canton: CantonId) -> str:
        if canton in self.sheet.shapes:
            return paths(self.sheet.shapes[canton])
        x, y = self.sheet.at[canton]
        return f"M{x} {y - TOWN}a{TOWN} {TOWN} 0 1 0 .1 0z"

    @cached_property
    def borders(self) -> Borders:
        return Borders(self.sheet)

    def cuts(self, canton: CantonId) -> list[Border]:
        """A canton's borders that look open, but cannot be crossed."""
        board = self.sheet.board
        apart = self.borders.touching(canton).difference(board[canton].neighbours)
        cut = {c for c in apart if "impassable" not in (board[c].terrain, board[canton].terrain)}
        return [border for border in self.borders[canton] if border.beyond in cut] if cut else []

    def shapes(self, cantons: Sequence[CantonId], url: str) -> str:
        """Elements that cover some cantons."""
        is_filed = self.filed.__contains__
        short = "".join(map(self.outlines.__getitem__, filterfalse(is_filed, cantons)))
        filed = [f'<use href="{url}#{self.filed[c]}"/>' for c in filter(is_filed, cantons)]
        return terrain.drawn(short) + "".join(filed)

    def all_but(self, cantons: Set[CantonId], url: str) -> str:
        """Elements that cover all the other cantons.

        The short outlines are one shape with holes in it. Fog covers most of a large map, and a
        browser would go through each canton's outline again for every tile of the screen.
        """
        holes = self.sheet.board.in_map_order(self._short & cantons)
        rest = list(filterfalse(cantons.__contains__, self._apart))
        holed = terrain.drawn(self._rim + "".join(map(self.outlines.__getitem__, holes)))
        return holed + self.shapes(rest, url)

    @cached_property
    def _rim(self) -> str:
        return self.borders.rim(self._short)

    def _parts(self) -> dict[str, str]:
        """The terrain file's groups, by the classes that a page gives them."""
        sheet = self.sheet
        # A lit canton's outline keeps its width at any zoom, and that is not inherited unasked.
        ground = "".join(
            f'<path id="{name}" vector-effect="inherit" d="{self.outlines[canton]}"/>'
            for canton, name in self.filed.items()
        )
        short = filter(self._short.__contains__, sheet.shapes)
        ground += "".join(self.shapes(near, "") for near in terrain.districts(sheet, short))
        barred = [c for c in sheet.shapes if sheet.board[c].terrain == "impassable"]
        cuts = (b.line for canton in sheet.shapes for b in self.cuts(canton) if canton < b.beyond)
        return {
            "cuts": terrain.drawn("".join(cuts)),
            "ground": ground,
            "barred": self.shapes(barred, ""),
            "hills": terrain.relief(sheet, "rough"),
            "peaks": terrain.relief(sheet, "impassable"),
            "towns": terrain.drawn("".join("M{} {}h.1".format(*sheet.at[t]) for t in self.towns)),
            "sea-captions": terrain.captions(sheet, "sea"),
            "land-captions": terrain.captions(sheet, "land"),
            **terrain.scenery(sheet),
            **terrain.links(sheet),
            **terrain.echoes(sheet),
            **dict(terrain.names(sheet)),
        }

    @cached_property
    def definitions(self) -> str:
        parts = self._parts().items()
        return "".join(f'<g id="{_id(part)}">{content}</g>' for part, content in parts)

    def _layers(self, url: str) -> tuple[str, str, str, str]:
        """What lies under the owners' colours, over them, over the fog, and the hit targets.

        It refers to empty parts too, so that a page need not wait for the terrain to be drawn.
        """

        def use(*parts: str, look: str = "") -> str:
            return "".join(
                f'<use class="{look or part}" href="{url}#{_id(part)}"/>' for part in parts
            )

        atlas = self.sheet.atlas
        has_land = self.sheet.shapes or any(each.kind == "land" for each in atlas.scenery)
        at_sea = has_land and not (atlas.wraps or atlas.picture)
        under = f'<rect class="{"sea" if at_sea else "paper"}" {self.frame}/>'
        if at_sea:
            under += use("graticule")
            for look in ("glow far", "glow", "glow near", "coast"):
                under += use("land", "ground", look=look)
        if not atlas.picture:
            under += use("echo", "land", "ground")
        over = (
            use("barred") + use("ground", look="borders") + use("river", "lake", "hills", "peaks")
        )
        names = [f"names {r} from-{d}" for r in ("lesser", "greater") for d in range(len(ZOOMS))]
        lettering = "".join(use("cuts", look=look) for look in ("cut halo", "cut", "cut teeth"))
        lettering += use("lane", "road", "towns") + use("towns", look="town-centres")
        lettering += use("sea-captions", "land-captions", "echo-names", *names)
        return under, over, lettering, self._targets(url)

    def _targets(self, url: str) -> str:
        """A browser passes over a whole district that is far from the pointer. Towns lie on top."""
        groups = (*terrain.districts(self.sheet, self.sheet.shapes), self.towns)
        return "".join(f"<g>{''.join(self._target(c, url) for c in near)}</g>" for near in groups)

    def _target(self, canton: CantonId, url: str) -> str:
        if canton in self.filed:
            return f'<use data-canton="{self.ids[canton]}" href="{url}#{self.filed[canton]}"/>'
        return f'<path data-canton="{self.ids[canton]}" d="{self.outlines[canton]}"/>'


def _id(part: str) -> str:
    return "map-" + part.replace(" ", "-")
