"""What follows from a step for one viewer never changes, so a process keeps the latest of it."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any, TypeVar

from campaign_site.journal.visits import Visit

T = TypeVar("T", bound=Hashable)


@lru_cache(maxsize=256)
def _shelf(*key: Hashable) -> list[Any]:
    return []


def kept(visit: Visit, make: Callable[[], T], *given: Hashable) -> T:
    """`make()`, which may depend on nothing but the visitor's view and links, and what is given."""
    head, seat = visit.turn.head, visit.seat and visit.seat.pk
    # With its time, since a restored site gives the same numbers to other steps.
    step = visit.campaign.slug, head.pk, head.taken
    shelf = _shelf(*step, seat, visit.state, visit.is_proxy, visit.sees_all, *given)
    if not shelf:
        shelf.append(make())
    made: T = shelf[0]
    return made
