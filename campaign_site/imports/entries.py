"""The rows under the header as entries, without the totals, notes and repeated headers."""

import re
from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from campaign_site.imports.columns import STRENGTHS, VALUES, Layout, Role
from campaign_site.imports.figures import Notation, is_figure
from campaign_site.imports.tables import Row, Table, letter
from campaign_site.imports.words import LONGEST_NAME, bare, identity, quoted
from rules.world.briefing import MOST_MEN, MOST_VALUE

_SUM = "(?:sub ?|sous |grand )?totals?|totaux|sum|summe|zwischensumme|gesamt|gesamtsumme|insgesamt"
_TOTAL = re.compile(rf"(?:{_SUM})(?: .*)?|.* (?:{_SUM})")
_NOTE = re.compile(
    r"#+ |[*†]|//|(?:notes?|n\.?b|sources?|remarques?|quellen?|anmerkung|generated|exported)\b",
    re.IGNORECASE,
)
_SENTENCE = re.compile(r": |(?:\S+ ){7}|(?:\S+ ){2}\S+\.$")
_SPLIT_FIGURE = re.compile(r"\d{1,3},\d{3}")


class Entry(Struct):
    """A row, with the state and force that it continues filled in."""

    row: Row
    text: dict[Role, str]
    # Only the cells that are filled in.
    figures: dict[Role, int]
    state: str = ""
    legion: str = ""

    def __getitem__(self, role: Role) -> int:
        return self.figures.get(role, 0)

    @property
    def men(self) -> int:
        return self["men"] or self["bayonets"] + self["sabres"]

    @property
    def key(self) -> tuple[str, str]:
        return identity(self.state), identity(self.legion)


def entries(table: Table, layout: Layout, notes: list[str]) -> Iterator[Entry]:
    """Adds to `notes` a line for each row that it passes over."""
    state = legion = ""
    sums: Counter[tuple[str, ...]] = Counter()
    for entry in _parsed(table, layout, notes):
        given = entry.text.get("state", state)
        if identity(given) != identity(state):
            state, legion = given, ""
        entry.state, entry.legion = state, entry.text.get("legion", legion)
        legion = entry.legion
        scopes = [entry.key[:length] for length in range(3)]
        if entry.text.keys() & {"legion", "unit", "kind", "outline"}:
            _check_names(entry, layout)
            sums.update(dict.fromkeys(scopes, entry.men))
            yield entry
        elif entry.men and any(sums[scope] == entry.men for scope in scopes):
            notes.append(f"Row {entry.row.number} was left out as the total of the rows above it.")
        elif entry.men or entry["guns"]:
            raise entry.row.refusal("there is a strength but no force or unit. Name it.")


def _check_names(entry: Entry, layout: Layout) -> None:
    names: dict[Role, str] = {"state": entry.state, "legion": entry.legion}
    for role, name in names.items():
        if not name and role in layout.columns:
            column = letter(layout.columns[role])
            raise entry.row.refusal(f"column {column} is blank and continues nothing. Fill it in.")
        if len(name) > LONGEST_NAME:
            raise entry.row.refusal(
                f"{quoted(name)} is over {LONGEST_NAME} characters. Shorten it."
            )


def _parsed(table: Table, layout: Layout, notes: list[str]) -> Iterator[Entry]:
    rows = [row for row in table.rows if row.number > layout.header]
    numeric = {r: c for r, c in layout.columns.items() if r in STRENGTHS or r in VALUES}
    notation = Notation(row.cell(column) for row in rows for column in numeric.values())
    if "." in notation.grouping:
        notes.append("Full stops were read as marking thousands, so that 12.500 is 12,500.")
    above = [row for row in table.rows if row.number <= layout.header]
    headers = {_words(row) for row in above if len(_words(row)) > 1}
    width = max((len(row.cells) for row in above[-2:]), default=0)
    counted = {row.number for row in rows if any(is_figure(row.cell(c)) for c in numeric.values())}
    end, previous = max(counted, default=0), layout.header
    for row in rows:
        text = {role: cell for role, column in layout.columns.items() if (cell := row.cell(column))}
        # Set apart, below the last figure.
        adrift = row.number > end and row.number > previous + 1
        if row.number not in counted and _words(row) in headers:
            continue
        if row.number not in counted and _is_note(row, text, adrift):
            notes.append(f"Row {row.number} was left out as a note.")
            continue
        previous = row.number
        if total := _total(row, text):
            notes.append(f"Row {row.number}, {quoted(total)}, was left out as a total.")
            continue
        if table.separator and width:
            _check_width(row, width, table.separator, numeric)
        yield _entry(row, text, numeric, notation)


def _words(row: Row) -> tuple[str, ...]:
    return tuple(cell.casefold() for cell in row.cells if cell)


def _is_note(row: Row, text: dict[Role, str], adrift: bool) -> bool:
    first, *others = _words(row)
    if _NOTE.match(first):
        return True
    prose = bool(_SENTENCE.search(", ".join((first, *others))[:200]))
    if others or "unit" in text:
        return adrift and prose
    return adrift or prose


def _total(row: Row, text: dict[Role, str]) -> str:
    """The cell that calls the row a total, if one does."""
    naming: tuple[Role, ...] = ("state", "legion", "unit")
    labels = [text[role] for role in naming if role in text] or row.cells
    return next((label for label in labels if _TOTAL.fullmatch(bare(label))), "")


def _check_width(row: Row, width: int, separator: str, numeric: dict[Role, int]) -> None:
    """A separator inside a cell pushes the rest of the row under the wrong headings."""
    if len(row.cells) <= width:
        return
    for column in numeric.values():
        joined = row.cell(column) + separator + row.cell(column + 1)
        if _SPLIT_FIGURE.fullmatch(joined):
            digits = joined.replace(",", "")
            raise row.refusal(f"the comma in {quoted(joined)} splits it in two. Write {digits}.")
    if extra := next(filter(None, row.cells[width:]), ""):
        raise row.refusal(
            f"{quoted(extra)} lies past the last heading. Give its column a heading, or put "
            "quotation marks round the cell that was split."
        )


def _entry(row: Row, text: dict[Role, str], numeric: dict[Role, int], notation: Notation) -> Entry:
    entry = Entry(row, text, {})
    for role, column in numeric.items():
        if role not in text:
            continue
        try:
            entry.figures[role] = notation.read(text[role])
        except ValueError as error:
            raise row.refusal(f"in column {letter(column)}, {error}") from None
        if entry[role] > (most := MOST_MEN if role in STRENGTHS else MOST_VALUE):
            raise row.refusal(f"{quoted(text[role])} is past the limit of {most:,}. Lower it.")
    if entry.men < (arms := entry["bayonets"] + entry["sabres"]):
        raise row.refusal(
            f"{entry.men:,} men are fewer than the {arms:,} bayonets and sabres. Correct one."
        )
    return entry
