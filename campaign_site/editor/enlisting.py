"""The preview of an order of battle, and its forces joining a briefing."""

from collections import defaultdict
from functools import cached_property
from html import escape
from typing import NamedTuple, cast

from django.http import QueryDict
from django.utils.safestring import SafeString
from msgspec.structs import replace

from campaign_site.editor.changes import by_id, fresh_id, name_of, with_state
from campaign_site.editor.forms.section import digest
from campaign_site.imports.columns import ROLES, STRENGTHS, Layout, Role, guess_layout
from campaign_site.imports.forces import Force, muster
from campaign_site.imports.limits import UnreadableError
from campaign_site.imports.tables import Table, letter
from campaign_site.imports.words import bare, clipped, identity, quoted
from rules.briefings.review import TRAY
from rules.world.briefing import MOST_COMMANDS, Briefing, StatePlan

MOST_NAMED_STATES = 100
NEW, NEUTRAL = "new", "neutral"


class Column(NamedTuple):
    letter: str
    title: str
    examples: str
    role: str


class Total(NamedTuple):
    state: str
    forces: int
    strengths: list[int]


class Preview:
    """A table as the umpire's choices so far would read it. With none, as it is guessed."""

    def __init__(self, briefing: Briefing, table: Table, said: QueryDict) -> None:
        self.briefing, self.table, self.said = briefing, table, said
        self.guess = guess_layout(table)
        guessed = {column: role for role, column in self.guess.columns.items()}
        self.roles = [
            said.get(f"column-{n}", "") if said else guessed.get(n, "")
            for n in range(len(self.guess.titles))
        ]
        self.forces: tuple[Force, ...] = ()
        self.notes, self.refusal = table.notes, ""
        try:
            found = muster(table, self._layout() if said else self.guess)
            if len({force.state for force in found.forces}) > MOST_NAMED_STATES:
                raise UnreadableError(
                    f"The state column holds over {MOST_NAMED_STATES} names. Choose another."
                )
            self.forces, self.notes = found.forces, found.notes
        except UnreadableError as error:
            self.refusal = str(error)
        # Ticks and matches hold only for as long as the columns give the same forces.
        self.reading = digest([(force.row, force.state, force.name) for force in self.forces])
        self.is_seen = said.get("reading") == self.reading

    def _layout(self) -> Layout:
        columns: dict[Role, int] = {}
        for column, said in enumerate(self.roles):
            role = cast(Role, said)
            if role in ROLES and columns.setdefault(role, column) != column:
                raise UnreadableError(
                    f"Columns {letter(columns[role])} and {letter(column)} are both "
                    f"“{ROLES[role]}”. Choose one."
                )
        return self.guess.corrected(columns)

    def columns(self) -> list[Column]:
        rows = [row for row in self.table.rows if row.number > self.guess.header][:50]
        columns = []
        for n, (title, role) in enumerate(zip(self.guess.titles, self.roles, strict=True)):
            examples = list(dict.fromkeys(filter(None, (row.cell(n) for row in rows))))[:3]
            columns.append(Column(letter(n), title, clipped(", ".join(examples), 40), role))
        return columns

    @cached_property
    def ticked(self) -> dict[int, Force]:
        """By row."""
        ticks = set(self.said.getlist("force"))
        return {
            force.row: force
            for force in self.forces
            if (str(force.row) in ticks if self.is_seen else not force.untick)
        }

    def rows(self) -> list[tuple[int, bool, str, str, SafeString]]:
        return [(x.row, x.row in self.ticked, x.name, x.untick, _cells(x)) for x in self.forces]

    @cached_property
    def choices(self) -> dict[str, str]:
        return {f"is:{state.id}": name_of(state) for state in self.briefing.states}

    @cached_property
    def matches(self) -> dict[str, str]:
        """For each state that the sheet names: one of `choices`, NEW, NEUTRAL, or blank."""
        known = {bare(name) or name: choice for choice, name in self.choices.items()}
        matches = {}
        for n, name in enumerate(dict.fromkeys(force.state for force in self.forces)):
            usual = {"": "", "neutral": NEUTRAL}.get(bare(name) or name, NEW)
            said = self.said.get(f"state-{n}", "") if self.is_seen else ""
            offered = said in (NEUTRAL, *self.choices) or (said == NEW and name)
            matches[name] = said if offered else known.get(bare(name) or name, usual)
        return matches

    def totals(self) -> list[Total]:
        groups, names = defaultdict(list), self.choices | {NEUTRAL: "Neutral", "": "No state yet"}
        for force in self.ticked.values():
            groups[names.get(self.matches[force.state], force.state)].append(force)
        return [
            Total(state, len(forces), [sum(getattr(f, arm) for f in forces) for arm in STRENGTHS])
            for state, forces in groups.items()
        ]

    def enlisted(self, replacing: bool) -> Briefing:
        """The briefing with every ticked force in it. Raises UnreadableError for any that can't."""
        if not self.ticked:
            raise UnreadableError("No force is ticked. Tick those you want.")
        briefing, keys = self._with_states()
        states = by_id(briefing.states)
        legions = {} if replacing else by_id(briefing.legions)
        free = _free_cantons(briefing, {legion.canton for legion in legions.values()})
        for force in self.ticked.values():
            state, command = keys[force.state], 1
            if state and force.command:
                states[state], command = _commanded(states[state], force)
            key = fresh_id(force.name, legions)
            legions[key] = force.plan(key, free.pop(identity(force.canton), TRAY), state, command)
        return replace(briefing, states=tuple(states.values()), legions=tuple(legions.values()))

    def _with_states(self) -> tuple[Briefing, dict[str, str | None]]:
        briefing = self.briefing
        keys: dict[str, str | None] = {}
        for name in dict.fromkeys(force.state for force in self.ticked.values()):
            match = self.matches[name]
            if not match:
                raise UnreadableError("Some forces name no state. Choose whose they are.")
            if match == NEW:
                briefing = with_state(briefing, name)
                match = f"is:{briefing.states[-1].id}"
            keys[name] = None if match == NEUTRAL else match.removeprefix("is:")
        return briefing, keys


def _cells(force: Force) -> SafeString:
    """A template would take longer over these than reading the sheet does."""
    values = f"{force.ranged} / {force.melee} / {force.infernal}"
    wide = f"{force.bayonets:,}", f"{force.sabres:,}", f"{force.guns:,}", values
    return SafeString(
        f'<td>{escape(force.state)}</td><td class="number">{force.men:,}</td>'
        + "".join(f'<td class="number wide">{each}</td>' for each in wide)
    )


def _free_cantons(briefing: Briefing, taken: set[str]) -> dict[str, str]:
    """By name. A name that two cantons share gives neither."""
    named = defaultdict(list)
    for canton in briefing.cantons:
        named[identity(name_of(canton))].append(canton.id)
    return {name: ids[0] for name, ids in named.items() if len(ids) == 1 and ids[0] not in taken}


def _commanded(state: StatePlan, force: Force) -> tuple[StatePlan, int]:
    """The state with the force's command among its own, and that command's number."""
    known = [identity(command) for command in state.commands]
    if identity(force.command) in known:
        return state, known.index(identity(force.command)) + 1
    if len(known) == MOST_COMMANDS:
        raise UnreadableError(
            f"Row {force.row}: {quoted(name_of(state))} would have over {MOST_COMMANDS} commands. "
            "Leave the command column unused, or merge some."
        )
    return replace(state, commands=(*state.commands, force.command)), len(known) + 1
