"""The court as it stands: each state's secret household, and what is common to all."""

from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.world.catalogue.boons import Boon
from rules.world.catalogue.codex import Codex
from rules.world.catalogue.entries import PowerName
from rules.world.catalogue.purse import Purse
from rules.world.ids import CantonId, EntryId, LegionId, StateId
from rules.world.pieces import Banner, Item

GoalKind = Literal["cantons", "legions", "stronghold", "single_combat"]


class Record(Struct, frozen=True, omit_defaults=True):
    """Wherever one has `until`, it ends at that turn's closing."""


class Offer(Record, frozen=True):
    # The slot of the order that brought it.
    slot: int
    cards: tuple[Purse, ...]
    keep: int


class Promotion(Record, frozen=True):
    legion: Banner
    # The abilities that it may learn, instead of bettering a value.
    abilities: tuple[EntryId, ...]


class Due(Record, frozen=True):
    """A decree's tax, and the Glory that refusing it costs."""

    decree: EntryId
    resources: int
    glory: int


class Omen(Record, frozen=True):
    source: EntryId
    boon: Boon
    amount: int
    until: int


class Vision(Record, frozen=True):
    canton: CantonId
    until: int


class Decoy(Record, frozen=True):
    id: str
    of: LegionId
    canton: CantonId
    raised: int
    until: int


class Goal(Record, frozen=True):
    rival: StateId
    kind: GoalKind
    count: int = 1
    canton: CantonId | None = None
    # The ids of the cantons taken, or the legions destroyed, so far.
    done: tuple[str, ...] = ()


class Nomination(Record, frozen=True):
    rival: StateId
    praetor: EntryId
    chain: tuple[EntryId, ...] = ()


class Household(Record, frozen=True):
    """All that a state keeps to itself."""

    treasury: Purse = Purse()
    powers: dict[PowerName, int] = {}
    perks: tuple[EntryId, ...] = ()
    # Whatever is not attached, event cards too, oldest first.
    vault: tuple[Item, ...] = ()
    # Set aside until the bazaar closes.
    bids: dict[EntryId, Purse] = {}
    # The rituals of the turn under way: each may be performed once in it.
    performed: tuple[EntryId, ...] = ()
    offers: tuple[Offer, ...] = ()
    promotions: tuple[Promotion, ...] = ()
    dues: tuple[Due, ...] = ()
    omens: tuple[Omen, ...] = ()
    visions: tuple[Vision, ...] = ()
    decoys: tuple[Decoy, ...] = ()
    goals: tuple[Goal, ...] = ()
    nominations: tuple[Nomination, ...] = ()

    @property
    def hand(self) -> list[EntryId]:
        return [item.entry for item in self.vault if item.kind == "event"]

    def level(self, power: PowerName) -> int:
        return self.powers.get(power, 0)


class Lot(Record, frozen=True):
    entry: EntryId
    until: int


class Quarrel(Record, frozen=True):
    """A demand or an insult, until it is answered and any vendetta claimed or waived."""

    kind: Literal["demand", "insult"]
    sender: StateId
    target: StateId
    stake: int
    resources: int = 0
    defied: bool = False

    @property
    def claimant(self) -> StateId:
        """Who may, or after an insult must, claim a vendetta once it is defied."""
        return self.sender if self.kind == "demand" else self.target

    @property
    def rival(self) -> StateId:
        return self.target if self.kind == "demand" else self.sender


class Host(Record, frozen=True):
    legion: LegionId
    card: EntryId
    # Those that it has still to fight.
    battles: int
    until: int


class Court(Struct, omit_defaults=True):
    """A view's holds only its own state's household, and no discards."""

    codex: Codex
    households: dict[StateId, Household]
    # What kind of place each stronghold is, if any.
    places: dict[CantonId, EntryId] = {}
    bazaar: tuple[Lot, ...] = ()
    sold: tuple[EntryId, ...] = ()
    quarrels: tuple[Quarrel, ...] = ()
    # The winner and the loser of each vendetta that has been decided.
    triumphs: tuple[tuple[StateId, StateId], ...] = ()
    hosts: tuple[Host, ...] = ()
    # The deck has no order to keep secret: each card is drawn by the dice from those left.
    discards: tuple[EntryId, ...] = ()

    def copy(self) -> Self:
        return replace(self, households=self.households.copy())

    def amend(self, state: StateId, **changes: object) -> None:
        self.households[state] = replace(self.households[state], **changes)
