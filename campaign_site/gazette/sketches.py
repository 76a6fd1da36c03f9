"""Small maps, which borrow the map's terrain and draw only the owners that they are given."""

from collections.abc import Mapping
from typing import NamedTuple

from django.utils.safestring import SafeString

from campaign_site.cantons.drawing.geometry import escape, framing
from campaign_site.cantons.drawing.names import detail_at
from campaign_site.cantons.drawing.pieces import FORT
from campaign_site.cantons.drawing.plate import Plate
from campaign_site.cantons.drawing.sheet import PITCH
from campaign_site.cantons.drawing.sprite import sprite_url
from campaign_site.cantons.liveries import NEUTRAL, Livery
from rules.world.ids import CantonId, StateId

Box = tuple[int, int, int, int]
Owners = Mapping[CantonId, StateId]

# Pixels to a unit of the sheet, round a battle.
CLOSE_UP = 0.55


class Sketcher(NamedTuple):
    plate: Plate
    liveries: Mapping[StateId, Livery]
    # Empty where the page holds the terrain itself.
    terrain_url: str

    def around(self, canton: CantonId, owners: Owners, pixels: int) -> SafeString:
        """The country round one place, for a column about so wide."""
        left, top, wide, high = self.plate.sheet.box
        width = round(pixels / CLOSE_UP)
        height = min(width * 3 // 5, 4 * PITCH)
        x, y = self.plate.sheet.at[canton]
        corner = framing(x, width, left, wide), framing(y, height, top, high)
        box = round(corner[0]), round(corner[1]), width, height
        mark = (
            f'<g class="battle" transform="{self.plate.places[canton]}"><g class="glyph">'
            '<circle cy="-24" r="12"/>'
            f'<use href="{sprite_url()}#battle" x="-8" y="-32" width="16" height="16"/></g></g>'
        )
        label = f"The country round {self.plate.names[canton]}"
        # A narrow screen crops it, and keeps the third that the place is in.
        third = ("Min", "Mid", "Max")[min(2, 3 * (x - box[0]) // width)]
        fit = f'class="map sketch close" preserveAspectRatio="x{third}YMid slice"'
        return self._draw(box, pixels, owners, f'{fit} aria-label="{label}"', mark)

    def whole(self, owners: Owners, pixels: int, label: str) -> SafeString:
        attributes = f'class="map sketch whole" aria-label="{escape(label)}"'
        return self._draw(self.plate.sheet.box, pixels, owners, attributes)

    def ground(self, washes: str) -> str:
        """Land, owners' colours and names. A page with a picture defines `#map-picture`."""
        under, over, lettering, _ = self.plate.layers(escape(self.terrain_url))
        picture = '<use href="#map-picture"/>' if self.plate.sheet.atlas.picture else ""
        return f'<g class="scene">{under}{picture}{washes}{over}{lettering}</g>'

    def _draw(
        self, box: Box, pixels: int, owners: Owners, attributes: str, mark: str = ""
    ) -> SafeString:
        left, top, width, height = box
        near = self._within(box, 2 * PITCH)
        washes = "".join(
            f'<g class="wash" color="{livery.colour}">'
            f"{self.plate.shapes(held, escape(self.terrain_url))}</g>"
            for state, livery in self.liveries.items()
            if (held := [canton for canton in near if owners.get(canton) == state])
        )
        strongholds = self.plate.sheet.board.strongholds
        forts = "".join(
            self._fort(c, owners.get(c)) for c in self._within(box, 0) if c in strongholds
        )
        return SafeString(
            f'<svg {attributes} viewBox="{left} {top} {width} {height}" role="img" '
            f'data-detail="{detail_at(pixels / width)}">'
            f'{self.ground(washes)}<g class="pieces">{forts}{mark}</g></svg>'
        )

    def _within(self, box: Box, margin: int) -> list[CantonId]:
        left, top, width, height = box
        return [
            canton
            for canton, (x, y) in self.plate.sheet.at.items()
            if -margin <= x - left <= width + margin and -margin <= y - top <= height + margin
        ]

    def _fort(self, canton: CantonId, owner: StateId | None) -> str:
        livery = self.liveries[owner] if owner else NEUTRAL
        emblem = (
            f'<use href="{sprite_url()}#{livery.emblem}" x="-7" y="-7" width="14" height="14" '
            f'fill="{livery.ink}"/>'
        )
        return (
            f'<g transform="{self.plate.places[canton]}"><g class="glyph fort">'
            f'<path d="{FORT}" fill="{livery.colour}"/>{emblem if owner else ""}</g></g>'
        )
