"""Briefings: all that a campaign starts from."""

from typing import Annotated

from msgspec import Meta, Struct

from rules.world.atlas import Atlas, Line, Point
from rules.world.board import Terrain
from rules.world.catalogue.entries import Catalogue
from rules.world.ids import CantonId, StateId
from rules.world.settings import Settings
from rules.world.treaties import Pair

MOST_STATES = 24
MOST_COMMANDS = 12
MOST_CANTONS = 10_000
MOST_LEGIONS = 2_000
MOST_MEN = 100_000_000
MOST_VALUE = 10_000
MOST_POINTS = 1_000_000

NewId = Annotated[str, Meta(min_length=1, max_length=80)]
Name = Annotated[str, Meta(max_length=80)]
Men = Annotated[int, Meta(ge=0, le=MOST_MEN)]
Value = Annotated[int, Meta(ge=0, le=MOST_VALUE)]
Points = Annotated[int, Meta(ge=-MOST_POINTS, le=MOST_POINTS)]


class Plan(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Part of a briefing. An empty `name` stands for the id."""


class StatePlan(Plan, frozen=True):
    id: NewId
    name: Name = ""
    colour: Annotated[str, Meta(pattern=r"\A#[0-9a-fA-F]{6}\Z")] | None = None
    # An icon's name; the site picks one where it is missing or unknown.
    emblem: Name = ""
    story: Annotated[str, Meta(max_length=2_000)] = ""
    military: Points = 0
    political: Points = 0
    glory: Points = 0
    # The names of its commands, if it is divided. Legions refer to them by number, from 1.
    commands: Annotated[tuple[Name, ...], Meta(max_length=MOST_COMMANDS)] = ()


class GarrisonPlan(Plan, frozen=True):
    men: Men
    level: Value = 1
    ranged: Value = 0
    melee: Value = 0
    infernal: Value = 0


class StrongholdPlan(Plan, frozen=True):
    value: Annotated[int, Meta(ge=1, le=10)]
    garrison: GarrisonPlan | None = None
    # One of the catalogue's places, whose boons and abilities it has at court.
    place: Name = ""


class CantonPlan(Plan, frozen=True):
    id: NewId
    name: Name = ""
    neighbours: tuple[CantonId, ...] = ()
    terrain: Terrain = "plain"
    owner: StateId | None = None
    stronghold: StrongholdPlan | None = None
    # Where its pieces and name stand. With no `shape` (closed rings, filled even-odd) it is a town.
    at: Point | None = None
    shape: tuple[Line, ...] = ()


class Unit(Plan, frozen=True):
    """A line of a legion's roster, for the battle sheet. With no men or guns it is a heading."""

    name: Name
    kind: Name = ""
    commander: Name = ""
    rating: Name = ""
    bayonets: Men = 0
    sabres: Men = 0
    guns: Men = 0
    depth: Annotated[int, Meta(ge=0, le=20)] = 0


class LegionPlan(Plan, frozen=True):
    id: NewId
    canton: CantonId
    men: Annotated[int, Meta(ge=1, le=MOST_MEN)]
    name: Name = ""
    state: StateId | None = None
    command: Annotated[int, Meta(ge=1, le=MOST_COMMANDS)] = 1
    level: Value = 1
    move: Value = 2
    ranged: Value = 0
    melee: Value = 0
    infernal: Value = 0
    roster: Annotated[tuple[Unit, ...], Meta(max_length=2_000)] = ()


class Briefing(Plan, frozen=True):
    states: Annotated[tuple[StatePlan, ...], Meta(max_length=MOST_STATES)]
    cantons: Annotated[tuple[CantonPlan, ...], Meta(max_length=MOST_CANTONS)]
    legions: Annotated[tuple[LegionPlan, ...], Meta(max_length=MOST_LEGIONS)] = ()
    name: Name = ""
    story: Annotated[str, Meta(max_length=20_000)] = ""
    theme: Name = "napoleonic"
    settings: Settings = Settings()
    alliances: tuple[tuple[StateId, ...], ...] = ()
    # Pairs that start otherwise than `settings.relation` says.
    wars: tuple[Pair, ...] = ()
    closed: tuple[Pair, ...] = ()
    peaces: tuple[Pair, ...] = ()
    never_allied: tuple[Pair, ...] = ()
    atlas: Atlas = Atlas()
    # What the court is played with; if there is none, the theme's.
    catalogue: Catalogue | None = None
