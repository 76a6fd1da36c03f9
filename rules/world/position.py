"""The world, a state's view of it, and what the two have in common."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Self

from msgspec import Raw, Struct
from msgspec.structs import asdict, replace

from rules.contests.effects import Effect
from rules.world.board import ENTRY_COST, Board
from rules.world.catalogue.boons import Boon, Boons
from rules.world.catalogue.codex import Codex
from rules.world.households import Court, Household
from rules.world.ids import CantonId, CommandId, LegionId, StateId
from rules.world.pieces import Command, Engagement, Legion, Outcome, Sighting, State, Troops
from rules.world.settings import Settings
from rules.world.treaties import Proposal, Side, Treaties
from rules.world.twists import Twist

LEAST_SLOTS, MOST_SLOTS = 2, 6
UNKNOWN = Household()
CHANGING = {list, dict, Court}
STRIDING = dict.fromkeys(ENTRY_COST, 1)


class Position(Struct, dict=True, kw_only=True):
    """What order checks and map drawing need, whether of a world or of a view."""

    board: Board
    settings: Settings
    turn: int
    regent: StateId
    # Clockwise.
    states: dict[StateId, State]
    treaties: Treaties
    proposals: list[Proposal]
    owners: dict[CantonId, StateId]
    garrisons: dict[CantonId, Troops]
    legions: dict[LegionId, Legion]
    engagements: list[Engagement]
    outcome: Outcome | None
    # By the id of its legion.
    twists: dict[LegionId, Twist] = {}
    court: Court | None = None

    @cached_property
    def _occupants(self) -> dict[CantonId, Legion]:
        return {legion.canton: legion for legion in self.legions.values()}

    def at(self, canton: CantonId) -> Legion | None:
        return self._occupants.get(canton)

    def side(self, state: StateId) -> tuple[StateId, ...]:
        return self.treaties.side(state)

    def regent_order(self) -> list[StateId]:
        seats = list(self.states)
        first = seats.index(self.regent)
        return [state for state in seats[first:] + seats[:first] if not self.states[state].out]

    def rivals(self) -> list[State]:
        return [state for state in self.states.values() if state.is_rival]

    def commands(self, state: StateId) -> list[Command]:
        return [Command(state, number + 1) for number in range(self.states[state].commands)]

    def all_commands(self) -> dict[CommandId, Command]:
        return {command.id: command for state in self.states for command in self.commands(state)}

    def slots(self, command: Command) -> int:
        if self.states[command.state].out:
            return 0
        if not self.court or command.number > 1:
            return self.settings.slots
        slots = self.settings.slots + self.boon(command.state, "slots")
        return max(LEAST_SLOTS, min(MOST_SLOTS, slots))

    @property
    def codex(self) -> Codex:
        assert self.court
        return self.court.codex

    def household(self, state: StateId) -> Household:
        """In a view, another state's is empty."""
        return self.court.households.get(state, UNKNOWN) if self.court else UNKNOWN

    def boon(self, state: StateId, boon: Boon) -> int:
        """The sum of a state's boons of one kind, as far as they are known."""
        return sum([each.get(boon, 0) for each in self.boons(state, self.strongholds_of(state))])

    def boons(self, state: StateId, strongholds: Iterable[CantonId]) -> Iterator[Boons]:
        """What each of a state's sources gives, if it holds these strongholds."""
        assert self.court
        catalogue, household = self.codex.catalogue, self.household(state)
        for omen in household.omens:
            yield {omen.boon: omen.amount}
        for power, level in household.powers.items():
            yield from catalogue.powers[power].levels[:level]
        for perk in household.perks:
            yield catalogue.perks[perk].boons
        # Two places of one kind give its boons only once.
        places = set()
        for canton in strongholds:
            if (place := self.court.places.get(canton)) and place not in places:
                places.add(place)
                yield catalogue.places[place].boons
            if garrison := self.garrisons.get(canton):
                for item in garrison.attachments:
                    if item.kind == "relic":
                        yield catalogue.relics[item.entry].boons

    def effects(self, troops: Troops) -> tuple[Effect, ...]:
        return self.court.codex.effects(troops) if self.court else ()

    def entry_costs(self, legion: Legion) -> dict[str, int]:
        """What each passable terrain costs it."""
        strides = self.court and any(each.does == "stride" for each in self.effects(legion))
        return STRIDING if strides else ENTRY_COST

    def legions_of(self, command: Command) -> list[Legion]:
        legions = self.legions.values()
        return [x for x in legions if x.state == command.state and x.command == command.number]

    def strongholds_of(self, *states: StateId) -> list[CantonId]:
        owner_of = self.owners.get
        return [canton for canton in self.board.strongholds if owner_of(canton) in states]

    def strongholds_by_state(self) -> dict[StateId, list[CantonId]]:
        held: dict[StateId, list[CantonId]] = {state: [] for state in self.states}
        for canton in self.board.strongholds:
            if owner := self.owners.get(canton):
                held[owner].append(canton)
        return held

    def lands(self, sides: Iterable[Side]) -> dict[Side, set[CantonId]]:
        """The cantons that each of these sides owns."""
        owned: dict[StateId, set[CantonId]] = {state: set() for state in self.states}
        for canton, owner in self.owners.items():
            owned[owner].add(canton)
        return {side: set().union(*map(owned.__getitem__, side)) for side in sides}

    @property
    def zone_engagements(self) -> list[Engagement]:
        """Those that wait for deployments."""
        return self.engagements if self.settings.battles == "zones" else []

    def engagement_at(self, canton: CantonId) -> Engagement | None:
        return next((each for each in self.engagements if each.canton == canton), None)

    def twist_at(self, canton: CantonId) -> Twist | None:
        return next((each for each in self.twists.values() if each.canton == canton), None)


class World(Position, kw_only=True):
    """Everything. Its lists and dicts change during a step; what they hold is only replaced."""

    # For each state, the cantons it has seen and does not see now: see `memories`.
    sightings: dict[StateId, Raw]

    def copy(self) -> Self:
        mutable = {k: v.copy() for k, v in asdict(self).items() if type(v) in CHANGING}
        return replace(self, **mutable)

    def place(self, legion: Legion) -> Legion:
        """Adds a legion, or replaces the one with its id."""
        if former := self.legions.get(legion.id):
            del self._occupants[former.canton]
        self._occupants[legion.canton] = self.legions[legion.id] = legion
        return legion

    def remove(self, legion: LegionId) -> None:
        del self._occupants[self.legions[legion].canton]
        del self.legions[legion]

    def in_regent_order(self) -> list[Legion]:
        """The Regent's legions first, and each state's as the briefing lists them."""
        armies: dict[StateId | None, list[Legion]] = {state: [] for state in self.regent_order()}
        for legion in self.legions.values():
            if legion.state in armies:
                armies[legion.state].append(legion)
        return list(chain.from_iterable(armies.values()))


class View(Position, kw_only=True):
    """What one state knows. `owners`, `garrisons` and `legions` hold only what is true now."""

    # None for a spectator or the umpire.
    state: StateId | None
    # Whether the fog is lifted: for the umpire, or once the campaign is over.
    opened: bool
    in_sight: frozenset[CantonId]
    # Cantons out of sight, as last seen.
    sightings: dict[CantonId, Sighting]

    def supposed_owner(self, canton: CantonId) -> StateId | None:
        """Who owns a canton, as far as this state knows or remembers."""
        if canton in self.in_sight or canton in self.board.strongholds:
            return self.owners.get(canton)
        sighting = self.sightings.get(canton)
        return sighting.owner if sighting else None
