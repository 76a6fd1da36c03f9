"""From an upload or a paste to the table that holds the order of battle."""

from msgspec.structs import replace

from campaign_site.imports import workbooks
from campaign_site.imports.columns import guess_layout, promise
from campaign_site.imports.delimited import read_csv, read_text
from campaign_site.imports.limits import MOST_SHEET_BYTES, UnreadableError, check_size
from campaign_site.imports.tables import Table
from campaign_site.imports.words import quoted


def read_table(source: bytes | str, sheet: str = "") -> Table:
    """Reads a file's bytes or pasted text. `sheet` overrides the choice of a workbook's sheet."""
    data = source.encode(errors="replace") if isinstance(source, str) else source
    check_size(data, MOST_SHEET_BYTES, "Save the order of battle on its own.")
    if isinstance(source, str):
        table = read_text(data.decode())
    elif data.startswith(workbooks.SIGNATURES):
        table = _chosen(workbooks.read_workbook(data), sheet)
    else:
        table = read_csv(data)
    if not table.rows:
        raise UnreadableError("There are no rows. Give a header row and a row for each force.")
    return table


def _chosen(tables: list[Table], sheet: str) -> Table:
    named = [table for table in tables if table.sheet == sheet]
    if sheet and not named:
        raise UnreadableError(f"The workbook has no sheet {quoted(sheet)}. Choose another.")
    usable = [table for table in tables if not guess_layout(table).lack]
    best = max(named or usable or tables, key=promise, default=Table(()))
    notes = tuple(
        f"Sheet {quoted(table.sheet)} also looks like an order of battle, and was not read."
        for table in usable
        if table is not best
    )
    return replace(best, sheets=tuple(table.sheet for table in tables), notes=notes)
