"""A damaged file is refused in one line, or gives something that a briefing can hold."""

import msgspec
from PIL import Image

from campaign_site.imports.forces import Muster, muster
from campaign_site.imports.limits import UnreadableError
from campaign_site.imports.pictures import Picture, read_picture
from campaign_site.imports.regions import Regions, chart
from campaign_site.imports.sheets import read_table
from tests.site.imports.files import box, feature, geojson, mutations, ods, saved, xls, xlsx

SHEET = (
    b"state,force,path,unit,type,men,bayonets,sabres,guns,level\n"
    b'France,I,a,Division,,,,,,2\n,,a.b,Line,Foot,"1,200",1200,,,\nPrussia,II,,,Horse,,,300,8,\n'
)


def refusals(reader, kind, files):
    count = 0
    for data in files:
        try:
            result = reader(data)
        except UnreadableError as error:
            assert len(str(error).splitlines()) == 1
            count += 1
        else:
            assert msgspec.json.decode(msgspec.json.encode(result), type=kind) == result
    return count


def read_forces(data):
    return muster(read_table(data))


def test_text():
    scraps = (
        b"",
        b",",
        b'"',
        b"\n",
        b"\r",
        b".",
        b"9" * 9,
        b"\0",
        b"total",
        "²".encode(),
        b"x" * 99,
    )
    assert 0 < refusals(read_forces, Muster, mutations(SHEET, 400, scraps)) < 400


def test_workbooks():
    rows = [["state", "legion", "men"], ["France", "I", 900]]
    files = [data for write in (xlsx, xls, ods) for data in mutations(write(rows), 3)]
    assert refusals(read_forces, Muster, files)


def test_geojson():
    data = geojson(feature("a", box(0, 0, 9, 9), box(2, 2, 4, 4)), feature("b", box(9, 0, 20, 9)))
    scraps = (b"", b"0", b"179", b"-", b"e-300", b"e9", b".001", b"[", b"null", b", 5")
    assert 0 < refusals(chart, Regions, mutations(data, 1500, scraps)) < 1500


def test_pictures():
    image = Image.linear_gradient("L").resize((8, 8))
    files = [d for kind in ("PNG", "GIF", "TIFF") for d in mutations(saved(image, format=kind), 2)]
    assert refusals(read_picture, Picture, files)
