"""The log as one visitor may read it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from campaign_site.journal.visits import Visit
from campaign_site.rulings.models import Ruling


class Entry(NamedTuple):
    ruling: Ruling
    # The names of its readers; None for everyone.
    readers: list[str] | None
    notes: list[str]


def may_read(visit: Visit, readers: list[str] | None) -> bool:
    return readers is None or visit.state in readers or visit.sees_all


def readable(visit: Visit) -> list[int]:
    """The ids of the visitor's rulings, latest first. SQLite cannot search a JSON list."""
    rows = visit.campaign.rulings.order_by("-pk").values_list("pk", "readers")
    return [pk for pk, readers in rows if may_read(visit, readers)]


def rulings_of(visit: Visit) -> QuerySet[Ruling]:
    rulings = visit.campaign.rulings.select_related("umpire", "step").order_by("-pk")
    return rulings.defer("step__input", "step__snapshot", "step__events", "step__points")


def entries(visit: Visit, rulings: Iterable[Ruling]) -> list[Entry]:
    return [_entry(visit, ruling) for ruling in rulings if may_read(visit, ruling.readers)]


def _entry(visit: Visit, ruling: Ruling) -> Entry:
    names = {state: livery.name for state, livery in visit.sitting.liveries.items()}
    if not visit.sees_all:
        # Who else was told is not a reader's business.
        readers: list[str] | None = None if ruling.readers is None else []
        return Entry(ruling, readers, ruling.notes.get(visit.state, []))
    return Entry(
        ruling,
        None if ruling.readers is None else [names[state] for state in ruling.readers],
        [f"To {names[state]}: {note}" for state, notes in ruling.notes.items() for note in notes],
    )
