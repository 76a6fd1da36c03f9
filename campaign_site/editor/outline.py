"""A briefing with its cantons' shapes left as JSON. They are most of it, and few pages use them."""

import msgspec

from rules.world.briefing import Briefing, CantonPlan


class OutlinedCanton(CantonPlan, frozen=True, gc=False):
    shape: msgspec.Raw = msgspec.Raw()  # type: ignore[assignment]


class _Outline(Briefing, frozen=True):
    cantons: tuple[OutlinedCanton, ...]


def outline_of(content: str) -> Briefing:
    """It encodes as the whole briefing would."""
    return msgspec.json.decode(content, type=_Outline)
