"""What a story is before it has words: claims, each of which a reader could check."""

from typing import Any, Literal, NamedTuple

from msgspec import Struct

from campaign_site.gazette.annals import Annals
from rules.world.ids import CantonId, StateId
from rules.world.play import Event
from rules.world.position import View

Desk = Literal["field", "treaties", "boards", "realm"]


class Claim(NamedTuple):
    """`key` names its phrases. They see `facts`, and the fields of any `event`."""

    key: str
    facts: dict[str, Any]
    event: Struct | None = None


def claim(key: str, event: Struct | None = None, /, **facts: Any) -> Claim:
    return Claim(key, facts, event)


class Story(NamedTuple):
    desk: Desk
    # How much it mattered. A middling battle weighs about 20.
    weight: int
    headline: Claim
    claims: list[Claim]
    canton: CantonId | None = None


class News(NamedTuple):
    """All that an issue is written from: what everyone knows of one turn, and of those before."""

    before: View
    after: View
    events: list[Event]
    annals: Annals

    @property
    def turn(self) -> int:
        return self.before.turn

    def were_allies(self, one: StateId, other: StateId) -> bool:
        return self.annals.were_allies(one, other) or other in self.before.side(one)
