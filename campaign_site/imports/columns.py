"""Finding a table's header and guessing what each column holds."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise, zip_longest
from typing import Literal

from msgspec import Struct

from campaign_site.imports.limits import UnreadableError
from campaign_site.imports.tables import Table, letter
from campaign_site.imports.words import bare, quoted

HEADER_DEPTH = 50

Role = Literal[
    "state", "legion", "men", "bayonets", "sabres", "guns", "unit", "commander", "kind", "rating",
    "outline", "canton", "command", "level", "move", "ranged", "melee", "infernal",
]  # fmt: skip

# Each role's label for a page, then its headings from the likeliest to the least.
_VOCABULARY: dict[Role, tuple[str, str]] = {
    "state": (
        "State",
        "state, nation, country, power, faction, nationality, kingdom, etat, pays, staat, land, "
        "side, allegiance, owner, camp, partei, seite, player, army",
    ),
    "legion": (
        "Force",
        "legion, force, corps, army corps, corps d armee, korps, armeekorps, formation, verband, "
        "army, armee, column, division, name, nom",
    ),
    "men": (
        "Men",
        "men, strength, troops, soldiers, manpower, effectives, headcount, hommes, effectif, "
        "soldats, mann, starke, staerke, truppenstarke, soldaten, size, total",
    ),
    "bayonets": ("Bayonets", "bayonets, baionnettes, bajonette, infantry, infanterie, foot, inf"),
    "sabres": (
        "Sabres",
        "sabres, sabers, sabel, cavalry, cavalerie, kavallerie, reiter, horse, cav",
    ),
    "guns": ("Guns", "guns, cannon, pieces, geschutze, geschuetze, kanonen, artillery, artillerie"),
    "unit": (
        "Unit",
        "unit, unite, einheit, battalion, bataillon, regiment, brigade, division, name, nom",
    ),
    "commander": (
        "Commander",
        "commander, leader, general, officer, commandant, chef, kommandeur, befehlshaber, "
        "force commander, corps commander",
    ),
    "kind": ("Type", "type, kind, arm, branch, troop type, arme, typ, gattung, waffengattung"),
    "rating": ("Rating", "rating, quality, grade, class, morale, experience, qualite, qualitat"),
    "outline": ("Outline path", "path, outline, outline path, hierarchy, chemin, gliederung"),
    "canton": (
        "Starting canton",
        "canton, location, position, start, starts at, hex, town, province, region, lieu, ort, "
        "standort",
    ),
    "command": ("Command", "command, commandement, kommando"),
    "level": ("Level", "level, niveau, stufe"),
    "move": ("Move", "move, movement, speed, mouvement, bewegung"),
    "ranged": ("Artillery value", "ranged, artillery value"),
    "melee": ("Infantry value", "melee, infantry value"),
    "infernal": ("Cavalry value", "infernal, cavalry value"),
}
ROLES: dict[Role, str] = {role: label for role, (label, _) in _VOCABULARY.items()}
STRENGTHS: tuple[Role, ...] = ("men", "bayonets", "sabres", "guns")
VALUES: tuple[Role, ...] = ("level", "move", "ranged", "melee", "infernal")

_PADDING = re.compile(
    r"^(?:(?:number|no|nr|num) (?:of )?|(?:nombre|nom) (?:de |du |d )|name of |anzahl "
    r"|(?:total|starting|unit|legion) )| (?:name|count|total|strength)$"
)
_THOUSANDS = re.compile(r"000|thousand|millier|tausend|\bk\b", re.IGNORECASE)
_HIGHEST_VALUE = 30


def _meanings() -> dict[str, list[tuple[int, Role]]]:
    meanings: dict[str, list[tuple[int, Role]]] = {}
    for role, (_, headings) in _VOCABULARY.items():
        for rank, heading in enumerate(headings.split(", ")):
            meanings.setdefault(heading.replace(" ", "").rstrip("s"), []).append((rank, role))
    return meanings


_MEANINGS = _meanings()


class Layout(Struct, frozen=True):
    # The number of the header's last row, or 0 if the table has none.
    header: int
    # One for each column of the table, blank where the header says nothing.
    titles: tuple[str, ...]
    columns: dict[Role, int]
    # Why the guess cannot stand until the umpire has chosen the columns.
    doubt: str = ""

    @property
    def lack(self) -> str:
        """What is missing before any force can be read."""
        if "legion" not in self.columns:
            return "the force’s name (such as “Legion” or “Corps”)"
        if not self.columns.keys() & {"men", "bayonets", "sabres"}:
            return "the number of men (such as “Men”, or “Bayonets” and “Sabres”)"
        return ""

    def corrected(self, columns: Mapping[Role, int]) -> "Layout":
        """The same header with the umpire's own choice of columns, counted from 0."""
        for role, column in columns.items():
            if not 0 <= column < len(self.titles):
                raise UnreadableError(f"Choose one of the sheet’s columns for “{ROLES[role]}”.")
            if list(columns.values()).count(column) > 1:
                raise UnreadableError(f"Column {letter(column)} is chosen twice. Give it one use.")
        return Layout(self.header, self.titles, dict(columns))


def guess_layout(table: Table) -> Layout:
    """Always gives a layout, so that a page can offer the columns even where the guess fails."""
    header, titles = _header(table)
    titles += ("",) * (table.width - len(titles))
    columns = _roles(titles)
    if _arms_are_values(table, header, columns):
        arms: dict[Role, Role] = {"guns": "ranged", "bayonets": "melee", "sabres": "infernal"}
        columns = {arms.get(role, role): column for role, column in columns.items()}
    return Layout(header, titles, columns, _doubt(header, titles, columns))


def promise(table: Table) -> int:
    """How many columns the table's header explains."""
    return len(_roles(_header(table)[1]))


def _header(table: Table) -> tuple[int, tuple[str, ...]]:
    top = table.rows[:HEADER_DEPTH]
    candidates = [(row.number, row.cells) for row in top]
    # A header in two tiers, such as "Strength" over "Bayonets" and "Sabres".
    candidates += [
        (
            lower.number,
            tuple(b or a for a, b in zip_longest(upper.cells, lower.cells, fillvalue="")),
        )
        for upper, lower in pairwise(top)
        if min(sum(map(bool, upper.cells)), len(_roles(lower.cells))) > 1
    ]
    best = max(candidates, key=lambda candidate: len(_roles(candidate[1])), default=(0, ()))
    if len(_roles(best[1])) > 1:
        return best
    first = next((row for row in top if sum(map(bool, row.cells)) > 1), None)
    if first and not any(cell[:1].isdigit() for cell in first.cells):
        return first.number, first.cells
    return 0, ()


def _roles(titles: Sequence[str]) -> dict[Role, int]:
    """Each role takes its likeliest heading that an earlier role has not taken."""
    offers = sorted((*offer, n) for n, title in enumerate(titles) for offer in _offers(title))
    columns: dict[Role, int] = {}
    for wanted in ROLES:
        for _, role, column in offers:
            if role == wanted and column not in columns.values():
                columns.setdefault(role, column)
    if "legion" not in columns:
        # "Army" names the force before the state; units with no force above them are the forces.
        for _, role, column in offers:
            if role in ("legion", "unit") and "legion" not in columns:
                columns = {r: c for r, c in columns.items() if c != column} | {"legion": column}
    return columns


def _offers(title: str) -> list[tuple[int, Role]]:
    words = bare(re.sub(r"[(\[].*", "", title[:80]))
    for penalty, heading in enumerate((words, _PADDING.sub("", words))):
        if meanings := _MEANINGS.get(heading.replace(" ", "").rstrip("s")):
            return [(2 * rank + penalty, role) for rank, role in meanings]
    return []


def _arms_are_values(table: Table, header: int, columns: dict[Role, int]) -> bool:
    """Beside a count of men, an "Infantry" of 7 is a combat value and not seven bayonets."""
    if "men" not in columns or "bayonets" not in columns or "melee" in columns:
        return False
    cells = [row.cell(columns["bayonets"]) for row in table.rows if row.number > header]
    figures = [cell for cell in cells if cell[:1].isdigit() and cell != "0"]
    small = {str(value) for value in range(_HIGHEST_VALUE + 1)}
    return bool(figures) and small.issuperset(figures)


def _doubt(header: int, titles: Sequence[str], columns: dict[Role, int]) -> str:
    for role, column in columns.items():
        place = f"Row {header}: column {letter(column)} is headed {quoted(titles[column])}"
        if role in STRENGTHS and _THOUSANDS.search(titles[column]):
            return f"{place}. Write the strengths in full, not in thousands."
        if role not in ("state", "legion", *STRENGTHS):
            continue
        for other, title in enumerate(titles):
            if other not in columns.values() and _offers(title) == _offers(titles[column]):
                return f"{place} and column {letter(other)} {quoted(title)}. Choose or rename one."
    return ""
