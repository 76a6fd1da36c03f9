"""CSV, TSV and pasted text into a table."""

import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from io import StringIO
from itertools import islice

import chardet

from campaign_site.imports.columns import HEADER_DEPTH, promise
from campaign_site.imports.limits import MOST_COLUMNS, UnreadableError
from campaign_site.imports.tables import Row, Table, rows_of

SEPARATORS = "\t;,|"

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
_SEP_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_RESAVE = "save it as XLSX or as “CSV UTF-8”."


def read_csv(data: bytes) -> Table:
    try:
        found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS)
        encoding = found["encoding"] or "utf-8"
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UnreadableError(
            f"Row {line} is not readable text. If this is a spreadsheet, {_RESAVE}"
        ) from None
    # Other old code pages look just like this one, so the umpire is told.
    note = f"The file was read as Western European text. If its accents look wrong, {_RESAVE}"
    return read_text(text, (note,) if encoding == "Windows-1252" and not data.isascii() else ())


def read_text(text: str, notes: tuple[str, ...] = ()) -> Table:
    if "\0" in text:
        raise UnreadableError(f"The file is not plain text. If it is a spreadsheet, {_RESAVE}")
    text = _without_blank_end(text.lstrip("\ufeff"))
    if declared := _SEP_LINE.match(text):
        # Excel hides this line, so it has no row number.
        separator, text = declared[1], text[declared.end() :]
    else:
        separator = max(SEPARATORS, key=lambda mark: _fit(text[:100_000], mark))
    return Table(rows_of(_lines(text, separator)), separator, notes=notes)


def _without_blank_end(text: str) -> str:
    """Excel writes a line of separators for every row that was ever formatted."""
    filled = text.rstrip(SEPARATORS + " \r\n")
    return filled + re.split(r"[\r\n]", text[len(filled) :], maxsplit=1)[0]


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How well a separator serves: by the header it reveals, then by the rows it divides."""
    rows: list[Row] = []
    with suppress(UnreadableError):
        for number, line in enumerate(islice(_lines(text, separator), HEADER_DEPTH), 1):
            rows += rows_of([line[:MOST_COLUMNS]], number)
    return promise(Table(tuple(rows))), sum(len(row.cells) > 1 for row in rows)


def _lines(text: str, separator: str) -> Iterator[list[str]]:
    unpadded = re.sub(rf'"[ \xa0]+(?=[{re.escape(separator)}\r\n])', '"', text)
    # Unless it is strict, the reader lets an open quotation mark swallow the rest of the file.
    reader = csv.reader(
        StringIO(unpadded, newline=""), delimiter=separator, skipinitialspace=True, strict=True
    )
    number = 1
    try:
        for line in reader:
            yield line
            number += 1
    except csv.Error:
        raise UnreadableError(
            f"Row {number}: a quotation mark is left open or out of place, or a cell is longer "
            f"than {csv.field_size_limit():,} characters. Correct that cell."
        ) from None
