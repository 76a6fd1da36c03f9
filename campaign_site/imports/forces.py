"""An order of battle: a table's entries gathered into forces with rosters."""

import re
from math import sqrt

from msgspec import Struct
from msgspec.structs import replace

from campaign_site.imports.columns import VALUES, Layout, Role, guess_layout
from campaign_site.imports.entries import Entry, entries
from campaign_site.imports.limits import MOST_UNITS, UnreadableError
from campaign_site.imports.tables import Table
from campaign_site.imports.words import bare, clipped, identity, plainer, quoted
from rules.world.briefing import MOST_LEGIONS, MOST_MEN, LegionPlan, Unit

# A corps of 20,000 men has these arms, and is worth 3, 7 and 3.
CORPS_GUNS, CORPS_BAYONETS, CORPS_SABRES = 40, 18_000, 2_000
DEEPEST = 20

_MOUNTED = re.compile(
    r"\b(?:cav|kavall|hussar|husar|dragoon|dragon|cuirass|kurass|lancer|uhlan|cossack|reiter"
    r"|horse(?! art| bat| bty))"
)
_SUSPECTS = {
    "It looks like a test.": re.compile(r"\b(?:test|example|sample|template)\b"),
    "It looks like a supply train.": re.compile(r"\b(?:supply|supplies|baggage|train|tross)\b"),
}


class Force(Struct, frozen=True, kw_only=True):
    """A legion to be. `state`, `canton` and `command` are the sheet's own words, or blank."""

    row: int  # Its first row, which no other force shares.
    state: str
    name: str
    men: int
    bayonets: int
    sabres: int
    guns: int
    roster: tuple[Unit, ...]
    canton: str
    command: str
    level: int
    move: int
    ranged: int
    melee: int
    infernal: int
    # Why it should start unticked, or blank.
    untick: str

    def plan(self, id: str, canton: str, state: str | None, command: int = 1) -> LegionPlan:
        if not self.men:
            raise UnreadableError(f"Row {self.row}: {quoted(self.name)} has no men. Untick it.")
        values = {role: getattr(self, role) for role in VALUES}
        return LegionPlan(
            id, canton, self.men, self.name, state, command, roster=self.roster, **values
        )


class Muster(Struct, frozen=True):
    forces: tuple[Force, ...]
    # Whatever was left out or assumed, for the preview to show.
    notes: tuple[str, ...]


def muster(table: Table, layout: Layout | None = None) -> Muster:
    """Every force in the table, in its order, by the given layout or else the guessed one."""
    layout = layout or guess_layout(table)
    _check(layout)
    notes = list(table.notes)
    groups: dict[tuple[str, str], list[Entry]] = {}
    spellings: dict[str, str] = {}
    for entry in entries(table, layout, notes):
        spelt, state = entry.text.get("state", entry.state), identity(entry.state)
        spellings[state] = plainer(spellings.get(state, spelt), spelt)
        groups.setdefault(entry.key, []).append(entry)
        if len(groups) > MOST_LEGIONS:
            raise entry.row.refusal(f"the limit is {MOST_LEGIONS:,} forces. Split the sheet.")
        if len(groups[entry.key]) > MOST_UNITS:
            raise entry.row.refusal(f"the limit is {MOST_UNITS:,} units a force. Divide it.")
    if not groups:
        raise UnreadableError(f"No force is listed under row {layout.header}. Add a row for each.")
    if "state" not in layout.columns:
        notes.append("No column gives the state.")
    for (state, _), (first, *_) in groups.items():
        first.state = spellings[state]
    return Muster(tuple(_force(group, notes) for group in groups.values()), tuple(notes))


def combat_values(guns: float, bayonets: float, sabres: float) -> tuple[int, int, int]:
    """Ranged, melee and infernal. Each grows with the square root of its arm."""

    def value(worth: int, share: float) -> int:
        return max(1, round(worth * sqrt(share))) if share else 0

    return (
        value(3, guns / CORPS_GUNS),
        value(7, bayonets / CORPS_BAYONETS),
        value(3, sabres / CORPS_SABRES),
    )


def _check(layout: Layout) -> None:
    if layout.doubt:
        raise UnreadableError(layout.doubt)
    if layout.lack and layout.header:
        raise UnreadableError(
            f"Row {layout.header}: no column gives {layout.lack}. Choose or rename one."
        )
    if layout.lack:
        raise UnreadableError(
            "Row 1: there is no header. Put one above the table, such as “State, Legion, Men”."
        )


def _force(group: list[Entry], notes: list[str]) -> Force:
    group = _without_subtotals(group, notes)
    first, men = group[0], sum(entry.men for entry in group)
    units = [_unit(entry) for entry in group]
    guns = sum(unit.guns for unit in units)
    bayonets, sabres = sum(unit.bayonets for unit in units), sum(unit.sabres for unit in units)
    if max(men, guns) > MOST_MEN:
        raise first.row.refusal(f"{quoted(first.legion)} adds up to over {MOST_MEN:,}. Divide it.")
    if len(group) > 1 and (loose := [e for e in group if e.men and not _unit_name(e)]):
        notes.append(
            f"Row {loose[-1].row.number} names no unit. Its men were added to the other rows of "
            f"{quoted(first.legion)}."
        )
    armed = any(entry.text.keys() & {"bayonets", "sabres", "kind"} for entry in group)
    corps = men / (CORPS_BAYONETS + CORPS_SABRES)
    ranged, melee, infernal = combat_values(
        guns if armed or any("guns" in entry.text for entry in group) else corps * CORPS_GUNS,
        bayonets if armed else corps * CORPS_BAYONETS,
        sabres if armed else corps * CORPS_SABRES,
    )

    def given(role: Role, proposed: int) -> int:
        return next((entry[role] for entry in group if role in entry.figures), proposed)

    def said(role: Role) -> str:
        return next((clipped(entry.text[role]) for entry in group if role in entry.text), "")

    itemised = any(e.text.keys() & {"unit", "bayonets", "sabres", "guns", "kind"} for e in group)
    return Force(
        row=first.row.number,
        state=first.state,
        name=first.legion,
        men=men,
        bayonets=bayonets,
        sabres=sabres,
        guns=guns,
        roster=tuple(_roster(group, units)) if itemised else (),
        canton=said("canton"),
        command=said("command"),
        level=given("level", 1),
        move=given("move", 3 if sabres and not bayonets else 2),
        ranged=given("ranged", ranged),
        melee=given("melee", melee),
        infernal=given("infernal", infernal),
        untick=_untick(first.legion, men),
    )


def _without_subtotals(group: list[Entry], notes: list[str]) -> list[Entry]:
    """A force's or division's own row may repeat the sum of its units: it is then a heading."""
    totals = set()
    # Working upwards: each unit's depth and men, until the row above it in the outline is met.
    below: list[tuple[int, int]] = []
    for entry in filter(_unit_name, reversed(group)):
        depth, inside = _depth(entry), 0
        while below and below[-1][0] > depth:
            inside += below.pop()[1]
        if inside and entry.men == inside:
            totals.add(entry.row.number)
        below.append((depth, inside if entry.men == inside else inside + entry.men))
    if whole := sum(men for _, men in below):
        totals |= {e.row.number for e in group if e.men == whole and not _unit_name(e)}
    notes += [f"Row {row} gives the total of its units, counted once." for row in sorted(totals)]
    return [
        replace(entry, figures={role: n for role, n in entry.figures.items() if role in VALUES})
        if entry.row.number in totals
        else entry
        for entry in group
    ]


def _depth(entry: Entry) -> int:
    path = entry.text.get("outline", "").strip("./\\> ")
    # Full stops divide the path only where nothing else does: "I Corps > St. Hilaire".
    mark = next((mark for mark in ">\\/" if mark in path), ".")
    return min(path.count(mark), DEEPEST)


def _unit_name(entry: Entry) -> str:
    return entry.text.get("unit", "")


def _unit(entry: Entry) -> Unit:
    kind = entry.text.get("kind", "")
    bayonets, sabres = entry["bayonets"], entry["sabres"]
    if not bayonets and not sabres and _MOUNTED.search(bare(kind)):
        sabres = entry.men
    elif "bayonets" not in entry.text and not (sabres and _MOUNTED.search(bare(kind))):
        bayonets = entry.men - sabres
    return Unit(
        name=clipped(_unit_name(entry) or kind or entry.legion),
        kind=clipped(kind),
        commander=clipped(entry.text.get("commander", "")),
        rating=clipped(entry.text.get("rating", "")),
        bayonets=bayonets,
        sabres=sabres,
        guns=entry["guns"],
        depth=_depth(entry),
    )


def _roster(group: list[Entry], units: list[Unit]) -> list[Unit]:
    """Without outline paths, units stand one step in from the heading above them."""
    outlined = any("outline" in entry.text for entry in group)
    roster, headed = [], False
    for entry, unit in zip(group, units, strict=True):
        if entry.men or unit.guns:
            roster.append(replace(unit, depth=1) if headed and not outlined else unit)
        elif _unit_name(entry):
            roster.append(unit)
            headed = True
    return roster


def _untick(name: str, men: int) -> str:
    if not men:
        return "It has no men."
    return next((why for why, words in _SUSPECTS.items() if words.search(bare(name))), "")
