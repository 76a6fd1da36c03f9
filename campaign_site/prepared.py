"""The busiest pages' queries. Writing their SQL takes Django longer than running it does."""

from collections.abc import Sequence
from copy import copy
from datetime import datetime
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, QuerySet
from django.db.models.sql.compiler import SQLCompiler

Row = TypeVar("Row")


class Blank(Expression):
    """Stands in a filter for a value that is given each time: the first, unless it says."""

    def __init__(self, place: int = 0) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: SQLCompiler, connection: object) -> tuple[str, Any]:
        return "%s", [self]


class Prepared(Generic[Row]):
    """A queryset with blanks, compiled once. Django still runs it and builds its rows."""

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

    def __call__(self, *values: int | str | datetime) -> list[Row]:
        first, sql, params = self._compiled
        connection = connections[DEFAULT_DB_ALIAS]
        given = [connection.ops.adapt_unknown_value(value) for value in values]
        filled = [given[each.place] if isinstance(each, Blank) else each for each in params]
        compiler: Any = copy(first)
        compiler.connection, compiler.as_sql = connection, lambda: (sql, filled)
        rows: Any = self.queryset.all()
        rows.query.get_compiler = lambda using: compiler
        return list(rows)
