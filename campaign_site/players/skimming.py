"""Admin lists of tables that only grow, whose rows are counted no further than is of use."""

from functools import cached_property
from typing import Any

from django.contrib.admin.views.main import PAGE_VAR
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

from campaign_site.players.discretion import DiscreetAdmin

PAGES_AHEAD = 40


class _MoreThan(int):
    def __str__(self) -> str:
        return f"{self:,}+"


class _Skimmer(Paginator):  # type: ignore[type-arg]
    def __init__(self, rows: QuerySet[Any], per_page: int, pages: int) -> None:
        super().__init__(rows, per_page)
        self.rows, self.most = rows, per_page * pages

    @cached_property
    def count(self) -> int:
        found = self.rows.order_by().values("pk")[: self.most + 1].count()
        return _MoreThan(self.most) if found > self.most else found


class SkimmingAdmin(DiscreetAdmin):
    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *_: Any, **__: Any
    ) -> _Skimmer:
        page = request.GET.get(PAGE_VAR, "")
        behind = int(page[:9]) - 1 if page.isdecimal() else 0
        return _Skimmer(queryset, per_page, behind + PAGES_AHEAD)
