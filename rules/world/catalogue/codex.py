"""A campaign's catalogue, ready for use. Like the board, it stays out of snapshots."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from rules.contests.duel import POOLS, Champion, Move
from rules.contests.effects import Effect
from rules.world.catalogue.boons import describe_boons
from rules.world.catalogue.entries import (
    Ability,
    Attachment,
    Catalogue,
    Entry,
    Hireling,
    Perk,
    Place,
    Power,
    PowerName,
    Praetor,
    Preset,
    Relic,
    Spell,
    Stranger,
)
from rules.world.catalogue.workings import AIMS
from rules.world.pieces import Item, Troops

HIT_POINTS_A_LEVEL = 2
HIT_POINTS_A_LESSON = 3

Words = Mapping[str, str]


class Codex:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.customs = catalogue.customs
        self.entries = {k: v for table in catalogue.tables.values() for k, v in table.items()}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Codex) and self.digest == other.digest

    @cached_property
    def digest(self) -> str:
        """What a snapshot holds in its place."""
        return sha256(msgspec.json.encode(self.catalogue)).hexdigest()

    @property
    def shelves(self) -> list[tuple[list[str], int]]:
        """For each of the bazaar's shelves, all that it might show and how many at once."""
        catalogue = self.catalogue
        tables: list[Mapping[str, Entry]]
        tables = [catalogue.legions, catalogue.praetors, catalogue.artifacts, catalogue.relics]
        return list(zip([list(table) for table in tables], self.customs.shelves, strict=True))

    def effects(self, troops: Troops) -> tuple[Effect, ...]:
        """Those of its abilities and then its attachments. A card face down has none."""
        sources = [(key, 0) for key in troops.abilities]
        sources += [(item.entry, item.grade) for item in troops.attachments if item.entry]
        return tuple(effect for source in sources for effect in self.effects_of(*source))

    def effects_of(self, key: str, grade: int = 0) -> Iterator[Effect]:
        entry = self.entries[key]
        assert isinstance(entry, Ability | Attachment)
        for effect in entry.effects:
            more = grade if effect.does in ("raise", "lower") else 0
            yield replace(effect, amount=effect.amount + more, source=entry.name)

    def champion(self, praetor: Item, vigour: int = 0) -> Champion:
        """A praetor as it would fight a duel. `Item("praetor", ID)` is one fresh from the shelf."""
        entry, levels = self.catalogue.praetors[praetor.entry], praetor.level - 1
        lessons = praetor.training.count("hit_points")
        hit_points = entry.hit_points + HIT_POINTS_A_LEVEL * levels + HIT_POINTS_A_LESSON * lessons
        attack, defence, infernal = (
            entry.pools.get(pool, 0) + levels + praetor.training.count(pool) for pool in POOLS
        )
        known = {k: m for k, m in self.catalogue.moves.items() if not m.special or k in entry.moves}
        hit_points = max(1, hit_points + vigour)
        return Champion(entry.name, hit_points, attack, defence, infernal, known, entry.gear)

    def opens(self, power: PowerName, level: int, words: Words) -> list[str]:
        """What one level of a power brings: its boons, and the rituals and cards that need it."""
        rituals, cards = self.catalogue.rituals.values(), self.catalogue.cards.values()
        return [
            *describe_boons(self.catalogue.powers[power].levels[level - 1], words),
            *(f"Ritual: {r.name}." for r in rituals if (r.power, r.level) == (power, level)),
            *(f"Combat card: {c.name}." for c in cards if (power, c.wrath) == ("wrath", level)),
        ]

    def describe(self, key: str, words: Words, grade: int = 0) -> str:
        """An entry's rules text, made from its effects. `grade` is a combat card's."""
        return " ".join(filter(None, self._sentences(key, words, grade))) or "It does nothing."

    def _sentences(self, key: str, words: Words, grade: int) -> Iterator[str]:
        entry = self.entries[key]
        if isinstance(entry, Move):
            yield entry.describe()
            return
        if isinstance(entry, Relic | Place | Perk):
            yield from describe_boons(entry.boons, words)
        if isinstance(entry, Ability | Attachment):
            yield from (effect.describe(words) for effect in self.effects_of(key, grade))
        if isinstance(entry, Hireling | Stranger | Place):
            yield from (
                f"{self.entries[a].name}: {self.describe(a, words)}" for a in entry.abilities
            )
        yield from self._particulars(entry, words)

    def _particulars(self, entry: Entry, words: Words) -> Iterator[str]:
        match entry:
            case Hireling(kind="bargain"):
                dues = [entry.upkeep, f"{entry.shame} Glory" if entry.shame else ""]
                owed = " and ".join(str(due) for due in dues if due)
                yield f"Costs {owed} each turn, and leaves if unpaid."
            case Hireling(abilities=()) | Stranger(abilities=()):
                yield "No abilities."
            case Praetor():
                yield from (gear.describe() for gear in entry.gear)
                yield from (f"Knows {self.entries[move].name}." for move in entry.moves)
            case Power():
                yield f"Raised with {' and '.join(entry.paid_in)}."
            case Preset():
                powers = [f"{self.entries[p].name} {level}" for p, level in entry.powers.items()]
                yield f"{', '.join(powers + [self.entries[perk].name for perk in entry.perks])}."
            case Spell():
                yield AIMS[entry.aim].text.format(**words)
                for each in entry.workings:
                    yield each.describe(words, each.troops and self.entries[each.troops].name)
