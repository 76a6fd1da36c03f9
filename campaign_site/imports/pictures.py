"""A map picture, made upright, anonymous and small enough for the web."""

from functools import partial
from io import BytesIO

from msgspec import Struct
from PIL import Image, ImageOps, UnidentifiedImageError

from campaign_site.imports.confinement import confined
from campaign_site.imports.limits import (
    MOST_PICTURE_BYTES,
    MOST_PIXELS,
    UnreadableError,
    check_size,
)

FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
LONGEST_SIDE = 4096

_SHRINK = "Scan or export it at a lower resolution."
_TOO_LARGE = f"The picture is past the limit of {MOST_PIXELS // 10**6} million pixels. {_SHRINK}"
_DAMAGED = "The picture is damaged, cut short or too heavy to decode. Save it again as a JPEG."


class Picture(Struct, frozen=True):
    data: bytes
    content_type: str
    width: int
    height: int


def read_picture(data: bytes) -> Picture:
    check_size(data, MOST_PICTURE_BYTES, _SHRINK)
    return confined(partial(_read, data), 900, _DAMAGED)


def _read(data: bytes) -> Picture:
    image = _open(data)
    scale = min(1, LONGEST_SIDE / max(image.size))
    # A JPEG can be decoded at a fraction of its size.
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    ImageOps.exif_transpose(image, in_place=True)
    image = _in_colour(image)
    image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
    image.info.clear()
    encoded = BytesIO()
    image.save(encoded, "WEBP", quality=85, method=2)
    return Picture(encoded.getvalue(), "image/webp", image.width, image.height)


def _open(data: bytes) -> Image.Image:
    try:
        image = Image.open(BytesIO(data), formats=FORMATS)
    except Image.DecompressionBombError:
        raise UnreadableError(_TOO_LARGE) from None
    except UnidentifiedImageError:
        raise UnreadableError(
            "The file is not a PNG, JPEG, WebP, GIF, BMP or TIFF picture. Export it as one."
        ) from None
    if image.width * image.height > MOST_PIXELS:
        raise UnreadableError(_TOO_LARGE)
    return image


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        # Converting clips at 255, which would turn a 16-bit scan white.
        image = image.convert("F")
        brightest = image.getextrema()[1]
        assert isinstance(brightest, float)
        image = image.point(lambda shade: shade * (255 / (brightest or 1))).convert("L")
    mode = "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)
