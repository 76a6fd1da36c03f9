"""States, legions and garrisons. All are frozen, so worlds and views can share them."""

from typing import Literal

from msgspec import Struct

from rules.world.ids import CantonId, CommandId, EntryId, LegionId, StateId, command_id

BoardName = Literal["military", "political", "glory"]
BOARDS: tuple[BoardName, ...] = ("military", "political", "glory")

THOUSAND = 1_000


class State(Struct, frozen=True, gc=False, omit_defaults=True):
    """What everyone knows of a state."""

    id: StateId
    name: str
    military: int = 0
    political: int = 0
    glory: int = 0
    resigned: bool = False
    out: bool = False
    commands: int = 1
    # Strongholds it started with or has taken: they bring no more Glory.
    deeds: tuple[CantonId, ...] = ()
    # Glory that the table's appeals have brought it this turn.
    appealed: int = 0

    @property
    def is_rival(self) -> bool:
        return not (self.out or self.resigned)

    def points(self, board: BoardName) -> int:
        points: int = getattr(self, board)
        return points


class Command(Struct, frozen=True, gc=False):
    """Whoever fills a set of order slots. An undivided state has one."""

    state: StateId
    number: int = 1

    @property
    def id(self) -> CommandId:
        return command_id(self.state, self.number)


ItemKind = Literal["praetor", "artifact", "relic", "card", "event"]
Lesson = Literal["attack", "defence", "infernal", "hit_points"]


class Item(Struct, frozen=True, gc=False, omit_defaults=True):
    """Something that a state owns at court."""

    kind: ItemKind
    # Empty for a combat card that is face down to whoever looks.
    entry: EntryId
    owner: StateId = ""
    # What a combat card's maker added to it.
    grade: int = 0
    # A praetor's.
    level: int = 1
    training: tuple[Lesson, ...] = ()


class Troops(Struct, frozen=True, gc=False, kw_only=True, omit_defaults=True):
    """Men who can fight. On its own, a garrison."""

    men: int
    full: int
    level: int = 1
    ranged: int = 0
    melee: int = 0
    infernal: int = 0
    abilities: tuple[EntryId, ...] = ()
    # A garrison's are those of its stronghold.
    attachments: tuple[Item, ...] = ()

    @property
    def cards(self) -> tuple[Item, ...]:
        return tuple(item for item in self.attachments if item.kind == "card")

    @property
    def values(self) -> tuple[int, int, int]:
        return self.ranged, self.melee, self.infernal


class Banner(Struct, frozen=True, gc=False):
    """A legion as events name it: the name outlives the legion."""

    id: str
    name: str
    state: StateId | None


class Legion(Troops, frozen=True, kw_only=True):
    id: LegionId
    name: str
    state: StateId | None
    canton: CantonId
    move: int = 2
    command: int = 1
    pinned: bool = False
    # The briefing's legions that its men came from, once it has been detached or merged.
    origins: tuple[LegionId, ...] = ()
    # Its entry, if it is a devil's bargain.
    bargain: EntryId | None = None

    @property
    def banner(self) -> Banner:
        return Banner(self.id, self.name, self.state)


class Sighting(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    """A canton as it was last seen. Turn 0 is the briefing's own map."""

    turn: int
    owner: StateId | None = None
    legion: Legion | None = None
    garrison: Troops | None = None


class Party(Struct, frozen=True, gc=False):
    """Those present on one side of a battle, the principal first. Neutrals have no states."""

    states: tuple[StateId, ...]
    legions: tuple[LegionId, ...]


class Engagement(Struct, frozen=True, gc=False):
    id: str
    canton: CantonId
    opened: int
    attacker: Party
    defender: Party

    @property
    def states(self) -> tuple[StateId, ...]:
        return self.attacker.states + self.defender.states

    @property
    def legions(self) -> tuple[LegionId, ...]:
        return self.attacker.legions + self.defender.legions


class Outcome(Struct, frozen=True):
    """How the campaign ended. With no winner it is drawn."""

    winner: StateId | None
    # Each rival's rank by the sum of its places, best first; equal sums share a rank.
    ranks: dict[StateId, int]
