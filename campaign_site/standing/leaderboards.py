"""The site's four tables."""

from typing import NamedTuple

from django.core.paginator import Page
from django.db.models import F, QuerySet

from campaign_site.standing.models import Standing

ROWS = 50


class Row(NamedTuple):
    place: int
    standing: Standing
    score: int


def entrants(table: str) -> QuerySet[Standing]:
    """Best first. A board's table lists only those with an honour on it."""
    everyone = Standing.objects.order_by(f"-{table}", "pk")
    return everyone if table == "rating" else everyone.filter(**{f"{table}__gt": 0})


def place_of(table: str, score: int) -> int:
    """Equal scores share the better place."""
    return entrants(table).filter(**{f"{table}__gt": score}).count() + 1


def rows_on(table: str, page: "Page[int]") -> list[Row]:
    """A page holds ids, which an index gives however deep the page lies."""
    shown = entrants(table).filter(pk__in=list(page)).annotate(name=F("player__name"))
    rows: list[Row] = []
    for position, standing in enumerate(shown, page.start_index()):
        score = getattr(standing, table)
        if not rows:
            place = place_of(table, score)
        elif score != rows[-1].score:
            place = position
        rows.append(Row(place, standing, score))
    return rows
