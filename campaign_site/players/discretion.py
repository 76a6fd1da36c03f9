"""What every page of the admin holds back, since the operator may be playing."""

from collections.abc import Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.http import HttpRequest


class DiscreetAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    view_on_site = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Only the filters on the page. Django would answer `?seed__startswith=a` too."""
        return lookup.removesuffix("__exact") in self.list_filter

    def get_deleted_objects(
        self, objs: Iterable[Model], request: HttpRequest
    ) -> tuple[list[Any], dict[str, int], set[str], list[str]]:
        """Django would list, and count, every order, message and mail that goes with them."""
        names = [str(each) for each in objs]
        return names, {str(self.opts.verbose_name_plural): len(names)}, set(), []
