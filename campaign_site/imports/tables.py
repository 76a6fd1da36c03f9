"""A sheet as text cells, whatever file it came from."""

from collections.abc import Iterable, Sequence
from string import ascii_uppercase

from msgspec import Struct

from campaign_site.imports.limits import MOST_COLUMNS, MOST_ROWS, UnreadableError
from campaign_site.imports.words import tidy


class Row(Struct, frozen=True, array_like=True):
    number: int  # As the spreadsheet numbers it, from 1.
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def refusal(self, cause: str) -> UnreadableError:
        return UnreadableError(f"Row {self.number}: {cause}")


class Table(Struct, frozen=True, omit_defaults=True):
    """The rows that are not blank. `msgspec.json` stores it between requests."""

    rows: tuple[Row, ...]
    # For text: what divides its cells.
    separator: str = ""
    # For a workbook: the sheet that was read, and all those that hold anything.
    sheet: str = ""
    sheets: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def width(self) -> int:
        return max((len(row.cells) for row in self.rows), default=0)


def rows_of(lines: Iterable[Sequence[str]], first: int = 1) -> tuple[Row, ...]:
    rows = []
    for number, line in enumerate(lines, first):
        row = Row(number, tuple(cell and tidy(cell) for cell in line[:MOST_COLUMNS]))
        if number > MOST_ROWS:
            raise row.refusal(f"the limit is {MOST_ROWS:,} rows. Split the sheet.")
        if any(line[MOST_COLUMNS:]):
            raise row.refusal(f"the limit is {MOST_COLUMNS} columns. Delete those you do not need.")
        if any(row.cells):
            rows.append(row)
    return tuple(rows)


def letter(column: int) -> str:
    """A spreadsheet's name for a column counted from 0."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + ascii_uppercase[last]
