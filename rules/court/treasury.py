"""The only two ways in which a treasury changes. Each is an event with its cause."""

from rules.world.catalogue.purse import Purse
from rules.world.ids import StateId
from rules.world.play import Event, Play


class TributeGained(Event, frozen=True):
    state: StateId
    amount: Purse
    cause: str


class TributeSpent(Event, frozen=True):
    state: StateId
    amount: Purse
    cause: str


def gain(play: Play, state: StateId, amount: Purse, cause: str) -> None:
    if amount:
        play.court.amend(state, treasury=play.world.household(state).treasury + amount)
        play.confide(state, TributeGained(state, amount, cause))


def spend(play: Play, state: StateId, amount: Purse, cause: str) -> None:
    if amount:
        treasury = play.world.household(state).treasury
        assert treasury.covers(amount)
        play.court.amend(state, treasury=treasury - amount)
        play.confide(state, TributeSpent(state, amount, cause))


def gain_any(play: Play, state: StateId, count: int, cause: str) -> None:
    """So many resources, of the kinds that the state has least of."""
    if count > 0:
        gain(play, state, play.world.household(state).treasury.top_up(count), cause)


def spend_any(play: Play, state: StateId, count: int, cause: str) -> Purse:
    """Up to so many resources, of the kinds that the state has most of."""
    amount = play.world.household(state).treasury.skim(count)
    spend(play, state, amount, cause)
    return amount
