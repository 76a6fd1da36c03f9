"""Amounts of the four resources."""

from collections.abc import Iterable
from operator import add, sub
from typing import Annotated, Literal

from msgspec import Meta, Struct

Resource = Literal["souls", "brimstone", "gall", "obols"]
RESOURCES: tuple[Resource, ...] = ("souls", "brimstone", "gall", "obols")

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Purse(Struct, frozen=True, gc=False, forbid_unknown_fields=True, omit_defaults=True):
    souls: Count = 0
    brimstone: Count = 0
    gall: Count = 0
    obols: Count = 0

    @staticmethod
    def of(resources: Iterable[Resource]) -> "Purse":
        return Purse(*map(list(resources).count, RESOURCES))

    @property
    def amounts(self) -> tuple[int, int, int, int]:
        return self.souls, self.brimstone, self.gall, self.obols

    @property
    def total(self) -> int:
        return sum(self.amounts)

    def __bool__(self) -> bool:
        return any(self.amounts)

    def __add__(self, other: "Purse") -> "Purse":
        return Purse(*map(add, self.amounts, other.amounts))

    def __sub__(self, other: "Purse") -> "Purse":
        return Purse(*map(sub, self.amounts, other.amounts))

    def covers(self, price: "Purse") -> bool:
        return min((self - price).amounts) >= 0

    def skim(self, count: int) -> "Purse":
        """So many, or all there are, each from whichever resource is then most plentiful."""
        left = list(self.amounts)
        for _ in range(min(count, self.total)):
            left[left.index(max(left))] -= 1
        return self - Purse(*left)

    def top_up(self, count: int) -> "Purse":
        """So many more, each of whichever resource is then scarcest."""
        held = list(self.amounts)
        for _ in range(count):
            held[held.index(min(held))] += 1
        return Purse(*held) - self

    def __str__(self) -> str:
        held = zip(self.amounts, RESOURCES, strict=True)
        parts = [f"{n} {name.removesuffix('s') if n == 1 else name}" for n, name in held if n]
        return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:]))) or "nothing"
