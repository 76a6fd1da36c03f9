"""XLSX, XLS and ODS files into tables."""

from functools import partial
from io import BytesIO
from zipfile import ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from campaign_site.imports.confinement import confined
from campaign_site.imports.limits import (
    MB,
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
    MOST_SHEETS,
    MOST_UNPACKED_BYTES,
    UnreadableError,
)
from campaign_site.imports.tables import Table, letter, rows_of
from campaign_site.imports.words import quoted, tidy

ZIP = b"PK\x03\x04"
SIGNATURES = (ZIP, b"\xd0\xcf\x11\xe0")

_FIX = "Copy the table into a new workbook, or save it as CSV."
_LIMIT = f"the limit of {MOST_ROWS:,} rows and {MOST_COLUMNS} columns"
_REFUSAL = f"The file is damaged, is not an XLSX, XLS or ODS workbook, or is past {_LIMIT}. {_FIX}"


def read_workbook(data: bytes) -> list[Table]:
    """Every visible sheet that holds anything."""
    return confined(partial(_read, data), 400, _REFUSAL)


def _read(data: bytes) -> list[Table]:
    if data.startswith(ZIP):
        _check_unpacked(data)
    try:
        return _tables(CalamineWorkbook.from_filelike(BytesIO(data)))
    except PasswordError:
        raise UnreadableError("The workbook has a password. Save a copy without one.") from None
    except CalamineError as error:
        if "limit exceeded" in str(error):
            raise UnreadableError(f"A sheet has cells far past {_LIMIT}. {_FIX}") from None
        raise


def _check_unpacked(data: bytes) -> None:
    if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > MOST_UNPACKED_BYTES:
        limit = MOST_UNPACKED_BYTES // MB
        raise UnreadableError(f"The workbook unpacks to more than the limit of {limit} MB. {_FIX}")


def _tables(workbook: CalamineWorkbook) -> list[Table]:
    if len(workbook.sheet_names) > MOST_SHEETS:
        raise UnreadableError(f"The workbook is past the limit of {MOST_SHEETS} sheets. {_FIX}")
    tables, cells = [], 0
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
        cells += _extent(sheet)
        if cells > MOST_CELLS:
            raise UnreadableError(f"The workbook is past the limit of {MOST_CELLS:,} cells. {_FIX}")
        lines = sheet.to_python(skip_empty_area=False, preserve_errors=True)
        if rows := rows_of([_text(cell) for cell in line] for line in lines):
            tables.append(Table(rows, sheet=tidy(about.name)))
    return tables


def _extent(sheet: CalamineSheet) -> int:
    row, column = sheet.end or (0, 0)
    if row >= MOST_ROWS or column >= MOST_COLUMNS:
        corner = f"{letter(column)}{row + 1}"
        raise UnreadableError(f"Sheet {quoted(sheet.name)} reaches {corner}, past {_LIMIT}. {_FIX}")
    return (row + 1) * (column + 1)


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if not isinstance(cell, float):
        return str(cell)
    # Six places hide a formula's rounding error. Exactly three would pass for thousands.
    text = f"{cell:.6f}".rstrip("0").rstrip(".")
    return text + "0" if text[-4:-3] == "." else text
