"""A file of each kind that can be imported."""

import csv
from functools import cache
from io import BytesIO, StringIO
from math import isqrt

from PIL import Image

from tests.site.imports import files


def _muster_roll(forces):
    units = [[f"State {n % 8}", f"Regiment {n}", 1_000 + n] for n in range(forces)]
    return [["Nation", "Unit", "Strength"], *units]


def _csv(rows):
    csv.writer(text := StringIO()).writerows(rows)
    return text.getvalue().encode()


def _squares(cantons):
    side = isqrt(cantons)
    corners = [(x / 4, 40 + y / 4) for x in range(side) for y in range(side)]
    return files.geojson(
        *(files.feature(f"{x} {y}", files.box(x, y, x + 0.25, y + 0.25)) for x, y in corners)
    )


def _photograph(pixels):
    picture = Image.effect_mandelbrot((pixels, pixels * 3 // 4), (-2, -1.2, 1, 1.2), 20)
    picture.convert("RGB").save(file := BytesIO(), "JPEG")
    return file.getvalue()


@cache
def uploads(size):
    """By format, the route that takes it and a file."""
    rows = _muster_roll(size.forces)
    writers = {"csv": _csv, "xlsx": files.xlsx, "xls": files.xls, "ods": files.ods}
    return {kind: ("upload_forces", write(rows)) for kind, write in writers.items()} | {
        "geojson": ("upload_regions", _squares(size.cantons)),
        "jpeg": ("change_picture", _photograph(size.pixels)),
    }
