from io import BytesIO

import pytest
from PIL import ExifTags, Image

from campaign_site.imports.pictures import FORMATS, read_picture
from tests.site.imports.files import refusal, saved


def shown(data):
    picture = read_picture(data)
    image = Image.open(BytesIO(picture.data))
    assert image.size == (picture.width, picture.height)
    assert image.get_format_mimetype() == picture.content_type
    return image


@pytest.mark.parametrize("format", FORMATS)
def test_formats(format):
    image = shown(saved(Image.new("RGB", (40, 30), (200, 40, 40)), format=format))
    assert image.size == (40, 30)
    assert image.getpixel((5, 5)) == pytest.approx((200, 40, 40), abs=6)


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.Base.Artist] = "Ann"
    photograph = Image.new("L", (60, 20))
    photograph.paste(255, (0, 0, 30, 20))
    image = shown(saved(photograph, format="JPEG", exif=exif))
    assert image.size == (20, 60)
    assert image.getpixel((10, 5))[0] > 200
    assert not image.getexif()


def test_a_large_scan_shrinks():
    assert shown(saved(Image.new("1", (8192, 200)), format="TIFF")).size == (4096, 100)


def test_sixteen_bit_greys_survive():
    scan = Image.new("I;16", (40, 40), 30_000)
    scan.putpixel((0, 0), 60_000)
    assert shown(saved(scan, format="PNG")).getpixel((30, 30))[0] == pytest.approx(127, abs=4)


@pytest.mark.parametrize("side", [8_400, 20_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = bytearray(saved(Image.new("1", (1, 1)), format="BMP"))
    data[18:26] = side.to_bytes(4, "little") * 2
    assert "70 million pixels" in refusal(read_picture, bytes(data))


def test_other_files_are_refused():
    assert "not a PNG" in refusal(read_picture, b"<svg/>")
    whole = saved(Image.linear_gradient("L"), format="PNG")
    assert "cut short" in refusal(read_picture, whole[: len(whole) // 2])
