"""Dice that are a keyed hash of the seed, the turn and a label."""

from collections.abc import Sequence
from hashlib import blake2b, sha256
from typing import TypeVar

T = TypeVar("T")


class LabelReusedError(RuntimeError):
    """Two rolls of one step shared a label, so they would always have come out alike."""


def seed_hash(seed: str) -> str:
    """What is published at the start, so that the seed can be checked at the end."""
    return sha256(seed.encode()).hexdigest()


class Dice:
    """The rolls of one step."""

    def __init__(self, seed: str, turn: int = 0) -> None:
        # Not plain SHA-256 of the seed: that is public.
        self._key = blake2b(seed.encode(), digest_size=32).digest()
        self._turn = turn
        self._used: set[str] = set()

    def _digest(self, label: str) -> bytes:
        if label in self._used:
            raise LabelReusedError(label)
        self._used.add(label)
        return blake2b(f"{self._turn}/{label}".encode(), key=self._key, digest_size=16).digest()

    def between(self, label: str, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        return low + int.from_bytes(self._digest(label)) % (high - low + 1)

    def d6(self, label: str) -> int:
        return self.between(label, 1, 6)

    def pick(self, label: str, options: Sequence[T]) -> T:
        return options[self.between(label, 0, len(options) - 1)]

    def fraction(self, label: str) -> float:
        """From 0 up to, but not including, 1."""
        return self.between(label, 0, 2**53 - 1) / 2**53

    def new_id(self, label: str) -> str:
        """An id for something made in play. A counter would tell how many were made unseen."""
        return self._digest(label)[:6].hex()
