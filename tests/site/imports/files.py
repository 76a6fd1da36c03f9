"""Small files, as the programs that umpires use would write them."""

import json
import os
import random
from io import BytesIO
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest
import xlwt

from campaign_site.imports.forces import muster
from campaign_site.imports.limits import UnreadableError
from campaign_site.imports.sheets import read_table


def sample(name):
    """A real file that is not part of the project: see docs/contributing.md."""
    if not (folder := os.environ.get("REGENCY_SAMPLES")):
        pytest.skip("REGENCY_SAMPLES names no folder of sample files.")
    return Path(folder) / name


def legions(source):
    return [(f.state, f.name, f.men) for f in muster(read_table(source)).forces]


def refusal(reader, *args):
    with pytest.raises(UnreadableError) as caught:
        reader(*args)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def saved(document, **options):
    file = BytesIO()
    document.save(file, **options)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def xlsx(rows):
    return saved(workbook(Armies=rows))


def xls(rows):
    book = xlwt.Workbook()
    sheet = book.add_sheet("Armies")
    for r, row in enumerate(rows):
        for c, cell in enumerate(row):
            sheet.write(r, c, cell)
    return saved(book)


def ods(rows, more=""):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{value}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    body = "".join(
        f"<table:table-row>{''.join(map(cell, row)) or '<table:table-cell/>'}</table:table-row>"
        for row in rows
    )
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": "<office:document-content><office:body><office:spreadsheet>"
            f'<table:table table:name="Armies">{body}{more}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        }
    )


def zipped(parts):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def box(west, south, east, north):
    return [[west, south], [east, south], [east, north], [west, north], [west, south]]


def feature(name, *rings, **properties):
    geometry = {"type": "Polygon", "coordinates": rings}
    return {"type": "Feature", "properties": {"name": name} | properties, "geometry": geometry}


def geojson(*features, **members):
    return json.dumps({"type": "FeatureCollection", "features": features} | members).encode()


def mutations(data, count, scraps=()):
    """Seeded copies of a file, each with a few stretches replaced."""
    chance = random.Random(1806)
    for _ in range(count):
        copy = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(copy))
            scrap = chance.choice([*scraps, chance.randbytes(1)])
            copy[at : at + (chance.randint(0, 4) if scraps else 1)] = scrap
        yield bytes(copy)
