"""The admin counts a filtered list no further than is of use, or it would read the whole table."""

from functools import cached_property
from typing import Any

from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

PAGES_AHEAD = 40


class _MoreThan(int):
    def __str__(self) -> str:
        return f"{self:,}+"


class Skimmer(Paginator):  # type: ignore[type-arg]
    def __init__(self, rows: QuerySet[Any], per_page: int, request: HttpRequest) -> None:
        super().__init__(rows, per_page)
        page = request.GET.get(PAGE_VAR, "")
        behind = int(page[:9]) - 1 if page.isdecimal() else 0
        self.rows, self.most = rows, per_page * (behind + PAGES_AHEAD)

    @cached_property
    def count(self) -> int:
        if not self.rows.query.has_filters():
            return self.rows.count()
        found = self.rows.order_by().values("pk")[: self.most + 1].count()
        return _MoreThan(self.most) if found > self.most else found
