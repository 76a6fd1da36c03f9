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
from campaign_site.imports.words import quoted

SEPARATORS = "\t;,|"

# What spreadsheets save text as.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1257"),
    *("mac-roman", "cp850", "cp932", "gb18030"),
)
_SEP_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_ACCENTED_WORD = re.compile(rb"\w{0,20}[\x80-\xff][\w\x80-\xff]{0,20}")
_RESAVE = "save it as XLSX or as “CSV UTF-8”."


def read_csv(data: bytes) -> Table:
    """Unicode or Western European text. Of any other code page, a guess is too often wrong."""
    # Plain lines say nothing of the alphabet, and in a long file they drown those that do.
    header, *rest = data.splitlines(keepends=True) or [b""]
    sample = header + b"".join(line for line in rest if not line.isascii())
    found = chardet.detect(sample, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)
    encoding = found["encoding"] or "utf-8"
    is_certain = data.isascii() or encoding.lower().startswith("utf")
    notes = () if is_certain else (_western_note(data, encoding),)
    try:
        return read_text(data.decode(encoding), notes)
    except UnicodeDecodeError as error:
        raise UnreadableError(
            f"Row {_row_at(data, error.start)} is not readable text. "
            f"If this is a spreadsheet, {_RESAVE}"
        ) from None


def _western_note(data: bytes, likeliest: str) -> str:
    """Refuses a word that Western European text and the likeliest code page spell differently."""
    for word in _ACCENTED_WORD.finditer(data):
        western, other = (word[0].decode(page, "replace") for page in ("cp1252", likeliest))
        if western != other:
            raise UnreadableError(
                f"Row {_row_at(data, word.start())}: {quoted(western)} could be {quoted(other)}, "
                f"as the file does not say what alphabet it uses. Paste its cells, or {_RESAVE}"
            )
    return f"The file was read as Western European text. If its accents look wrong, {_RESAVE}"


def _row_at(data: bytes, place: int) -> int:
    return len(data[: place + 1].splitlines())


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
