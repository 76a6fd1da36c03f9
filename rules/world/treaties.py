"""Who stands how with whom. Everyone knows all of it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from rules.world.ids import StateId
from rules.world.settings import Relation

Pair = tuple[StateId, StateId]
Side = tuple[StateId, ...]
ProposalKind = Literal["peace", "alliance"]


class Proposal(Struct, frozen=True):
    """An offer made last turn, with the sides as they stood then."""

    kind: ProposalKind
    sender: StateId
    target: StateId
    senders: Side
    targets: Side
    # Who must accept it.
    asked: tuple[StateId, ...]
    pairs: tuple[Pair, ...] = ()


class Vendetta(Struct, frozen=True):
    """Its goal is in the claimant's household, unless it is single combat."""

    claimant: StateId
    rival: StateId
    wager: int
    opened: int
    # The turn whose closing ends it at the latest.
    until: int
    single_combat: bool = False

    @property
    def pair(self) -> Pair:
        return self.claimant, self.rival


class Treaties(Struct, frozen=True, dict=True):
    relations: dict[StateId, dict[StateId, Relation]]
    alliances: tuple[Side, ...] = ()
    never_allied: tuple[Pair, ...] = ()
    # The turn on which a pair last signed peace.
    signed: dict[StateId, dict[StateId, int]] = {}
    vendettas: tuple[Vendetta, ...] = ()
    feuds: tuple[Pair, ...] = ()

    def relation(self, one: StateId, other: StateId) -> Relation:
        return "peace" if one == other else self.relations[one][other]

    def footing(self, one: StateId, other: StateId) -> Relation:
        """Their relation for marching and battle, where a vendetta or blood feud counts as war."""
        if (one, other) in self._at_odds:
            return "war"
        return "peace" if one == other else self.relations[one][other]

    @cached_property
    def _at_odds(self) -> set[Pair]:
        pairs = [*self.feuds, *(vendetta.pair for vendetta in self.vendettas)]
        return {*pairs, *((other, one) for one, other in pairs)}

    def in_feud(self, one: StateId, other: StateId) -> bool:
        return (one, other) in self.feuds or (other, one) in self.feuds

    def hostile(self, one: StateId | None, other: StateId | None) -> bool:
        """Whether two may fight. None is the neutrals, with whom anyone is at war."""
        if one is None or other is None:
            return one != other
        return self.footing(one, other) == "war"

    def side(self, state: StateId) -> Side:
        return self._sides.get(state) or (state,)

    @cached_property
    def _sides(self) -> dict[StateId, Side]:
        return {state: alliance for alliance in self.alliances for state in alliance}

    def forbids(self, one: StateId, other: StateId) -> bool:
        return (one, other) in self.never_allied or (other, one) in self.never_allied

    @property
    def wars(self) -> list[Pair]:
        rows = self.relations.items()
        return sorted((a, b) for a, row in rows for b in row if a < b and row[b] == "war")

    def relating(self, pairs: Iterable[Pair], relation: Relation) -> Self:
        relations = {state: row.copy() for state, row in self.relations.items()}
        for one, other in pairs:
            relations[one][other] = relations[other][one] = relation
        return replace(self, relations=relations)

    def signing(self, pairs: tuple[Pair, ...], turn: int) -> Self:
        signed = {state: row.copy() for state, row in self.signed.items()}
        for one, other in pairs:
            signed.setdefault(one, {})[other] = signed.setdefault(other, {})[one] = turn
        return replace(self.relating(pairs, "peace"), signed=signed)

    def allying(self, states: Iterable[StateId]) -> Self:
        """With these states as one alliance, at peace, in place of any they had."""
        members = set(states)
        alliance = tuple(state for state in self.relations if state in members)
        others = tuple(other for other in self.alliances if members.isdisjoint(other))
        pairs = [(a, b) for a in alliance for b in alliance if a < b]
        return replace(self.relating(pairs, "peace"), alliances=(*others, alliance))

    def without(self, leaver: StateId) -> Self:
        """With a state out of its alliance. An alliance of one dissolves."""
        left = (tuple(state for state in side if state != leaver) for side in self.alliances)
        return replace(self, alliances=tuple(side for side in left if len(side) > 1))
