"""How a page learns of its reader's messages, and of nobody else's.

The counts stand on the campaign's row, which every page reads anyway. The turn's pulse is shared,
so a message never changes it: each reader has a bell of their own instead.
"""

from typing import NamedTuple, TypedDict

from django.utils.crypto import constant_time_compare, salted_hmac

from campaign_site.players.models import Player
from campaign_site.states.models import Seat


class Pigeonhole(TypedDict):
    # How many messages have ever come, so that one read in another tab still rings.
    rung: int
    # By channel.
    unread: dict[str, int]


class Reader(NamedTuple):
    """A player in a seat or, with none, as umpire."""

    player: Player
    seat: Seat | None

    @property
    def key(self) -> str:
        return f"{self.player.pk}-{self.seat.pk if self.seat else 0}"


def pigeonhole(pigeonholes: dict[str, Pigeonhole], key: str) -> Pigeonhole:
    return pigeonholes.get(key) or Pigeonhole(rung=0, unread={})


def bell(pigeonholes: dict[str, Pigeonhole], key: str) -> str:
    """Signed, since an idle poll has no session to say whose bell it may ask about."""
    hole = pigeonhole(pigeonholes, key)
    said = f"{key}/{hole['rung']}/{sum(hole['unread'].values())}"
    return f"{key}.{salted_hmac('bell', said, algorithm='sha256').hexdigest()[:24]}"


def has_rung(pigeonholes: dict[str, Pigeonhole], heard: str) -> bool:
    """Whether the bell that a page was drawn with is out of date."""
    key = heard.partition(".")[0]
    return bool(heard) and not constant_time_compare(heard, bell(pigeonholes, key))
