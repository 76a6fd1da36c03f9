"""The kinds of entry in a catalogue. Their rules text is made by `Codex.describe`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from rules.contests.duel import Gear, Move, Pool
from rules.contests.effects import Effect
from rules.world.catalogue.boons import Boons
from rules.world.catalogue.purse import Purse, Resource
from rules.world.catalogue.workings import AIMS, WORKS, Aim, Working

PowerName = Literal["wrath", "deceit", "prophecy", "destruction", "diabolism"]
# The same, where an order, reply or event names one.
PowerId = Annotated[PowerName, Meta(extra={"noun": "entry"})]
POWERS: tuple[PowerName, ...] = ("wrath", "deceit", "prophecy", "destruction", "diabolism")
TOP_LEVEL = 6

Level = Annotated[int, Meta(ge=0, le=TOP_LEVEL)]
Small = Annotated[int, Meta(ge=0, le=100)]
Positive = Annotated[int, Meta(ge=1, le=100)]
Effects = Annotated[tuple[Effect, ...], Meta(max_length=10)]
Keys = Annotated[tuple[str, ...], Meta(max_length=10)]


class Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, kw_only=True):
    pass


class Strength(Data, frozen=True):
    men: Annotated[int, Meta(ge=1, le=1_000_000)]
    level: Small = 1
    move: Small = 2
    ranged: Small = 0
    melee: Small = 0
    infernal: Small = 0


class Entry(Data, frozen=True, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=80)]
    flavour: Annotated[str, Meta(max_length=200)] = ""


class Priced(Entry, frozen=True, kw_only=True):
    # In the bazaar, the least that may be bid.
    price: Purse = Purse()


class Ability(Entry, frozen=True, kw_only=True):
    effects: Effects


class Stranger(Entry, frozen=True, kw_only=True):
    """The neutral legion of a host or a twist."""

    troops: Strength
    abilities: Keys = ()


class Hireling(Priced, frozen=True, kw_only=True):
    kind: Literal["bruiser", "skirmisher", "specialist", "hybrid", "bargain"]
    troops: Strength
    abilities: Keys = ()
    # What a devil's bargain costs at each upkeep, in resources and in Glory.
    upkeep: Purse = Purse()
    shame: Small = 0

    def __post_init__(self) -> None:
        if (self.kind == "bargain") != bool(self.upkeep or self.shame):
            raise ValueError("a bargain, and only a bargain, has `upkeep` or `shame`")


class Attachment(Priced, frozen=True, kw_only=True):
    effects: Effects = ()


class Artifact(Attachment, frozen=True, kw_only=True):
    pass


class Relic(Attachment, frozen=True, kw_only=True):
    boons: Boons = {}


class CombatCard(Attachment, frozen=True, kw_only=True):
    wrath: Level = 0


class Praetor(Attachment, frozen=True, kw_only=True):
    hit_points: Positive
    pools: dict[Pool, Small]
    # Its special moves.
    moves: Keys = ()
    gear: Annotated[tuple[Gear, ...], Meta(max_length=10)] = ()


class Place(Entry, frozen=True, kw_only=True):
    value: Annotated[int, Meta(ge=1, le=10)]
    garrison: Strength
    abilities: Keys = ()
    boons: Boons = {}


class Power(Entry, frozen=True, kw_only=True):
    paid_in: tuple[Resource, Resource]
    levels: Annotated[tuple[Boons, ...], Meta(min_length=TOP_LEVEL, max_length=TOP_LEVEL)]


class Perk(Entry, frozen=True, kw_only=True):
    # A flaw costs less than nothing.
    cost: Annotated[int, Meta(ge=-100, le=100)]
    boons: Boons


class Preset(Entry, frozen=True, kw_only=True):
    powers: dict[PowerName, Level]
    perks: Keys = ()


class Spell(Priced, frozen=True, kw_only=True):
    aim: Aim
    workings: Annotated[tuple[Working, ...], Meta(min_length=1, max_length=10)]

    def __post_init__(self) -> None:
        for working in self.workings:
            if WORKS[working.does].scope != AIMS[self.aim].scope:
                raise ValueError(f"{working.does!r} cannot be aimed at {self.aim!r}")


class Ritual(Spell, frozen=True, kw_only=True):
    power: PowerName
    level: Level


class EventCard(Spell, frozen=True, kw_only=True):
    pass


class Customs(Struct, frozen=True, forbid_unknown_fields=True):
    """The court's numbers. All are written out, so that a campaign keeps its own."""

    treasury: Purse = Purse(2, 2, 2, 2)
    avatar_points: Small = 12
    avatar_level: Level = 3
    avatar_perks: Small = 3
    # Level N of a power costs N times this.
    power_price: Positive = 3
    offered: Annotated[int, Meta(ge=1, le=10)] = 4
    kept: Positive = 2
    least_tribute: Positive = 2
    most_tribute: Positive = 4
    # How many legions, praetors, artifacts and relics the bazaar shows.
    shelves: tuple[Small, Small, Small, Small] = (3, 2, 2, 1)
    shelf_turns: Positive = 4
    stronghold_slots: Small = 3
    most_training: Small = 6
    most_demanded: Positive = 8
    insult_stake: Small = 2
    insult_glory: Small = 3
    least_wager: Positive = 2
    most_wager: Positive = 10
    shortest_term: Positive = 3
    longest_term: Positive = 7
    wins_for_feud: Positive = 2


Key = Annotated[str, Meta(pattern=r"\A[a-z0-9_]{1,80}\Z")]
TABLE = Meta(max_length=500)


class Catalogue(Data, frozen=True, kw_only=True):
    """Each table by id, and no id in two tables."""

    customs: Customs
    powers: Annotated[dict[PowerName, Power], Meta(min_length=len(POWERS))]
    presets: Annotated[dict[Key, Preset], Meta(min_length=1, max_length=50)]
    moves: Annotated[dict[Key, Move], Meta(max_length=100)] = {}
    perks: Annotated[dict[Key, Perk], TABLE] = {}
    abilities: Annotated[dict[Key, Ability], TABLE] = {}
    legions: Annotated[dict[Key, Hireling], TABLE] = {}
    strangers: Annotated[dict[Key, Stranger], TABLE] = {}
    praetors: Annotated[dict[Key, Praetor], TABLE] = {}
    artifacts: Annotated[dict[Key, Artifact], TABLE] = {}
    relics: Annotated[dict[Key, Relic], TABLE] = {}
    places: Annotated[dict[Key, Place], TABLE] = {}
    cards: Annotated[dict[Key, CombatCard], TABLE] = {}
    rituals: Annotated[dict[Key, Ritual], TABLE] = {}
    events: Annotated[dict[Key, EventCard], TABLE] = {}

    @property
    def tables(self) -> dict[str, dict[str, Entry | Move]]:
        return {name: getattr(self, name) for name in self.__struct_fields__ if name != "customs"}

    def avatar_cost(self, powers: dict[PowerName, int], perks: tuple[str, ...]) -> int:
        """Each level of a power costs a point more than the last."""
        levels = sum(level * (level + 1) // 2 for level in powers.values())
        return levels + sum(self.perks[perk].cost for perk in perks)
