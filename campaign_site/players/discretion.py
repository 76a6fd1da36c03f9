"""What every page of the admin holds back, since the operator may be playing."""

import re
from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.text import capfirst

from campaign_site.players.skimming import Skimmer

ROW_ID = re.compile("[0-9]{1,18}")


class DiscreetAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    view_on_site = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 25
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only the filters on the page. Django would answer `?seed__startswith=a` too."""
        offered = (getattr(each, "parameter_name", each) for each in self.list_filter)
        return lookup.removesuffix("__exact") in offered

    def get_paginator(
        self, request: HttpRequest, queryset: QuerySet[Any], per_page: int, *_: Any, **__: Any
    ) -> Skimmer:
        return Skimmer(queryset, per_page, request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """Django hands the ticked ids to the database as they come."""
        if not all(map(ROW_ID.fullmatch, request.POST.getlist(ACTION_CHECKBOX_NAME))):
            raise BadRequest("That is not the number of a row.")
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title})

    def get_deleted_objects(
        self, objs: Iterable[Model], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Django would list, and count, every order, message and mail that goes with them."""
        names = [f"{each}, with whatever belongs to it alone" for each in objs]
        return names, {str(self.opts.verbose_name_plural): len(names)}, set(), []
