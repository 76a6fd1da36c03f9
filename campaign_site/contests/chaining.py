"""The form in which a champion's moves are chained."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms

from rules.contests.duel import MOST_MOVES, POOLS, Chain, Champion, Move, Pool

PLACES = [f"move{place}" for place in range(1, MOST_MOVES + 1)]


class Stock(NamedTuple):
    pool: Pool
    whole: int
    left: int


class Offer(NamedTuple):
    key: str
    move: Move
    affordable: bool


class ChainForm(forms.Form):
    """With no script, its `add` and `count` buttons post it. It is then not valid, but answers."""

    def __init__(
        self,
        champion: Champion,
        data: Mapping[str, Any] | None = None,
        *,
        start: Chain = (),
        may_be_empty: bool = False,
    ) -> None:
        self.champion, self.may_be_empty = champion, may_be_empty
        self.picks = [data.get(place, "") for place in PLACES] if data else list(start)
        self.is_draft = bool(data and ("add" in data or "count" in data))
        if data and "add" in data and "" in self.picks:
            self.picks[self.picks.index("")] = data["add"]
        initial = dict(zip(PLACES, self.picks, strict=False))
        super().__init__(None if self.is_draft else data, initial=initial, label_suffix="")
        choices = [("", "—"), *((offer.key, offer.move.name) for offer in self.offers)]
        for number, place in enumerate(PLACES, 1):
            self.fields[place] = forms.ChoiceField(
                label=f"Move {number}",
                choices=choices,
                required=False,
                error_messages={"invalid_choice": f"{champion.name} knows no such move."},
            )

    @property
    def chain(self) -> Chain:
        return tuple(key for key in self.picks if key in self.champion.moves)

    @property
    def stocks(self) -> list[Stock]:
        whole, left = self.champion.left(()), self.champion.left(self.chain)
        return [Stock(pool, whole[pool], left[pool]) for pool in POOLS]

    @property
    def offers(self) -> list[Offer]:
        affordable = self.champion.affordable(self.chain)
        offers = (Offer(key, move, key in affordable) for key, move in self.champion.moves.items())
        return sorted(offers, key=lambda o: (POOLS.index(o.move.pool), o.move.cost, o.move.name))

    def clean(self) -> None:
        if self.errors:
            return
        chain = self.chain
        # Closing the gap would set every later move against another of the rival's.
        if "" in self.picks[: len(chain)]:
            gap = self.picks.index("") + 1
            raise forms.ValidationError(f"Move {gap} is empty. A chain can have no gaps.")
        if fault := self.champion.fault(chain):
            raise forms.ValidationError(f"That cannot be paid for: {fault}.")
        if not chain and not self.may_be_empty:
            raise forms.ValidationError("Choose at least one move.")
