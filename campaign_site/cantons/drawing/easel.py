"""Part of a sheet on a canvas of pixels, and the strokes that a painting is made of."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from io import BytesIO
from math import cos, hypot, radians, sin

import shapely
from django.conf import settings
from PIL import Image, ImageChops, ImageDraw, ImageFont

from campaign_site.cantons.drawing.geometry import Points, area_of, framing
from campaign_site.cantons.drawing.plate import TOWN
from campaign_site.cantons.drawing.sheet import PITCH, Sheet
from campaign_site.cantons.models import Picture
from rules.world.ids import CantonId

SIZE = WIDTH, HEIGHT = 1680, 1200
INK, HALO, DESK = "#33271a", "#faf3df", "#ddd4bf"
# The ranges of the two files in fonts.css.
LATIN, EXTENDED = " -~\xa0-\xff\u2013\u2014\u2018-\u201e", "\u0100-\u017f\u0218-\u021b"

Spot = tuple[float, float]
Box = tuple[float, float, float, float]
Areas = Iterable[shapely.Geometry]


@lru_cache(maxsize=8)
def areas(sheet: Sheet) -> dict[CantonId, shapely.Geometry]:
    return {
        c: area_of(sheet.shapes[c]) if c in sheet.shapes else shapely.Point(at).buffer(TOWN)
        for c, at in sheet.at.items()
    }


@cache
def _hatching(angle: int) -> Image.Image:
    pen = ImageDraw.Draw(ink := Image.new("L", SIZE, 72))
    dx, dy, reach = cos(radians(angle)), sin(radians(angle)), round(hypot(*SIZE))
    for offset in range(-reach, reach, 22):
        x, y = -dy * offset, dx * offset
        pen.line((x - dx * reach, y - dy * reach, x + dx * reach, y + dy * reach), 100, 2)
    return ink


@lru_cache(maxsize=2)
def underlay(picture: str) -> Image.Image:
    image = Image.open(BytesIO(Picture.objects.get(pk=picture).content))
    image.thumbnail((2_000, 2_000))
    return image.convert("RGBA")


@cache
def _font(extended: bool, size: int) -> ImageFont.FreeTypeFont:
    name = "alegreya-latin-ext.woff2" if extended else "alegreya-latin.woff2"
    return ImageFont.truetype(settings.ROOT / "static" / "vendor" / name, size)


def _runs(text: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    runs = re.findall(f"([{EXTENDED}]+)|([{LATIN}]+)", text)
    return [(rare or usual, _font(bool(rare), size)) for rare, usual in runs]


@lru_cache(maxsize=4_096)
def _width(text: str, size: int) -> float:
    return sum(font.getlength(run) for run, font in _runs(text, size))


@lru_cache(maxsize=768)
def _lettering(text: str, size: int, stroke: int) -> Image.Image:
    """A mask, with its baseline `size + stroke` down. A turn's mails share most of their names."""
    x: float = stroke + size // 4
    box = round(_width(text, size) + 2 * x), size * 3 // 2 + 2 * stroke
    pen = ImageDraw.Draw(mask := Image.new("L", box))
    for run, font in _runs(text, size):
        pen.text((x, size + stroke), run, 255, font, "ls", stroke_width=stroke)
        x += font.getlength(run)
    return mask


class Easel:
    def __init__(self, sheet: Sheet, focus: list[CantonId]) -> None:
        xs, ys = zip(*(sheet.at[canton] for canton in focus), strict=True)
        left, top, width, height = sheet.box
        across = min(max(max(xs) - min(xs) + 4 * PITCH, 8 * PITCH), width + PITCH)
        down = min(max(ys) - min(ys) + 4 * PITCH, height + PITCH)
        self.sheet, self.zoom = sheet, min(WIDTH / across, HEIGHT / down)
        across, down = WIDTH / self.zoom, HEIGHT / self.zoom
        self.left = framing((min(xs) + max(xs)) / 2, across, left, width)
        self.top = framing((min(ys) + max(ys)) / 2, down, top, height)
        self._frame = shapely.box(self.left, self.top, self.left + across, self.top + down)
        self.image = Image.new("RGB", SIZE, DESK)
        self.pen = ImageDraw.Draw(self.image)
        self._taken: list[Box] = []

    def spot(self, dot: Spot) -> Spot:
        return (dot[0] - self.left) * self.zoom, (dot[1] - self.top) * self.zoom

    def shows(self, area: shapely.Geometry) -> bool:
        return bool(self._frame.intersects(area))

    def _rings(self, shapes: Areas) -> Iterator[tuple[list[float], bool]]:
        """In pixels, each with whether it is a hole. An enclave comes after the land round it."""
        parts = shapely.get_parts(list(shapes))
        parts = parts[~shapely.is_empty(parts)]
        if not len(parts):
            return
        extents = shapely.area(shapely.polygons(shapely.get_exterior_ring(parts)))
        rings, owners = shapely.get_rings(parts[(-extents).argsort()], return_index=True)
        pixels = (shapely.get_coordinates(rings) - (self.left, self.top)) * self.zoom
        dots, start = pixels.ravel().tolist(), 0
        for place, end in enumerate(2 * shapely.get_num_coordinates(rings).cumsum()):
            yield dots[start:end], place > 0 and owners[place] == owners[place - 1]
            start = end

    def _mask(self, shapes: Areas, strength: int) -> Image.Image:
        pen = ImageDraw.Draw(mask := Image.new("L", SIZE))
        for ring, is_hole in self._rings(shapes):
            pen.polygon(ring, 0 if is_hole else strength)
        return mask

    def lay(self, picture: Image.Image) -> None:
        """Stretches a picture under the whole map."""
        x, y = picture.width / self.sheet.width, picture.height / self.sheet.height
        left, top, right, bottom = self._frame.bounds
        extent = left * x, top * y, right * x, bottom * y
        part = picture.transform(SIZE, Image.Transform.EXTENT, extent, Image.Resampling.BILINEAR)
        self.image.paste(part, mask=part)

    def wash(self, shapes: Areas, colour: str, strength: int = 255) -> None:
        mask = self._mask(shapes, strength)
        if box := mask.getbbox():
            self.image.paste(colour, box, mask.crop(box))

    def tint(self, realm: shapely.Geometry, colour: str, angle: int) -> None:
        """A pale wash, hatched at an angle, with a band of stronger colour inside its edge."""
        inside = self._mask([realm], 255)
        if not (box := inside.getbbox()):
            return
        pen = ImageDraw.Draw(ink := _hatching(angle).copy())
        for ring, _ in self._rings([realm]):
            pen.line(ring, 180, 18)
        self.image.paste(colour, box, ImageChops.multiply(inside.crop(box), ink.crop(box)))

    def outline(self, shapes: Areas, colour: str, width: int) -> None:
        for ring, _ in self._rings(shapes):
            self.pen.line(ring, colour, width)

    def line(self, dots: Points, colour: str, width: int) -> None:
        self.pen.line([self.spot(dot) for dot in dots], colour, width, "curve")

    def can_write(self, text: str) -> bool:
        return bool(re.fullmatch(f"[{LATIN}{EXTENDED}]+", text))

    def write(self, at: Spot, text: str, size: float, colour: str, halo: int = 0) -> None:
        size = round(size)
        for ink, stroke in [(HALO, halo)] * bool(halo) + [(colour, 0)]:
            mask = _lettering(text, size, stroke)
            corner = round(at[0] - mask.width / 2), round(at[1] - size * 0.73) - stroke
            self.image.paste(ink, corner, mask)

    def reserve(self, box: Box) -> None:
        self._taken.append(box)

    def label(self, at: Spot, text: str, size: float, colour: str) -> None:
        """Left out if it would cover something, overrun the edge, or need letters we lack."""
        (x, y), half = at, _width(text, round(size)) / 2
        left, top, right, bottom = box = x - half, y - size / 3, x + half, y + size / 2
        inside = left > 0 and top > 0 and right < WIDTH and bottom < HEIGHT
        covers = (a < right and left < c and b < bottom and top < d for a, b, c, d in self._taken)
        if inside and self.can_write(text) and not any(covers):
            self.reserve(box)
            self.write(at, text, size, colour, halo=3)
