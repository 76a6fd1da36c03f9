"""Geography: what never changes in a campaign, and so stays out of its snapshots."""

from collections.abc import Container, Iterable
from typing import Literal, Self

from msgspec import Struct

from rules.world.ids import CantonId

Terrain = Literal["plain", "rough", "impassable"]

ENTRY_COST = {"plain": 1, "rough": 2}
SIGHT = 2


class Canton(Struct, frozen=True, gc=False):
    id: CantonId
    name: str
    terrain: Terrain
    neighbours: tuple[CantonId, ...]
    # What its stronghold pays a turn; 0 where there is none.
    value: int = 0


class Board:
    """The cantons in map order, each naming all its neighbours in map order."""

    def __init__(self, cantons: Iterable[Canton]) -> None:
        self.cantons = {canton.id: canton for canton in cantons}
        self.order = {canton: place for place, canton in enumerate(self.cantons)}
        self.strongholds = {c.id: c.value for c in self.cantons.values() if c.value}
        self._horizons: dict[CantonId, frozenset[CantonId]] = {}

    @classmethod
    def joining(cls, cantons: Iterable[Canton]) -> Self:
        """A border runs both ways, even if only one of its cantons lists it."""
        listed = list(cantons)
        order = {canton.id: place for place, canton in enumerate(listed)}
        beside = {canton.id: set(canton.neighbours) for canton in listed}
        for canton in listed:
            for neighbour in canton.neighbours:
                beside[neighbour].add(canton.id)
        ordered = {c: tuple(sorted(beside[c] - {c}, key=order.__getitem__)) for c in beside}
        return cls(Canton(c.id, c.name, c.terrain, ordered[c.id], c.value) for c in listed)

    def __getitem__(self, canton: CantonId) -> Canton:
        return self.cantons[canton]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.cantons == other.cantons

    def in_map_order(self, cantons: Iterable[CantonId]) -> list[CantonId]:
        return sorted(cantons, key=self.order.__getitem__)

    def horizon(self, canton: CantonId) -> frozenset[CantonId]:
        """Everything within sight of a canton."""
        if canton not in self._horizons:
            seen = {canton}
            for _ in range(SIGHT):
                seen.update(*[self.cantons[near].neighbours for near in seen])
            self._horizons[canton] = frozenset(seen)
        return self._horizons[canton]

    def spread(self, starts: Iterable[CantonId], through: Container[CantonId]) -> set[CantonId]:
        """The starts, and every canton that a chain within `through` joins to one."""
        reached = set(starts)
        edge = list(reached)
        for canton in edge:
            for neighbour in self.cantons[canton].neighbours:
                if neighbour in through and neighbour not in reached:
                    reached.add(neighbour)
                    edge.append(neighbour)
        return reached
