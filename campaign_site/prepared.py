"""Queries that every request makes. Writing their SQL takes Django longer than running it does."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet
from django.db.models.sql.compiler import SQLCompiler

Row = TypeVar("Row")


class Blank(Expression):
    """Stands in a filter for the number or string that is given each time."""

    def as_sql(self, compiler: SQLCompiler, connection: object) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """A queryset with a `Blank`, compiled once. Django still runs it and builds its rows."""

    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self.queryset = queryset

    @cached_property
    def _compiled(self) -> tuple[SQLCompiler, str, Sequence[object]]:
        # Django has no public way to do this, so its compiler's answers are given for it.
        compiler: Any = self.queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda columns: converters
        return compiler, sql, params

    def __call__(self, value: int | str) -> list[Row]:
        first, sql, params = self._compiled
        filled = [value if isinstance(each, Blank) else each for each in params]
        compiler: Any = copy(first)
        compiler.connection, compiler.as_sql = connections[DEFAULT_DB_ALIAS], lambda: (sql, filled)
        rows: Any = self.queryset.all()
        rows.query.get_compiler = lambda using: compiler
        return list(rows)
