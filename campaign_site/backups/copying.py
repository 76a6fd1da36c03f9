"""Copying every row from one database to another of the same schema, whatever their kinds."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.apps import apps
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Model

FILE = "backup"
# Pictures and snapshots are large, so few are held at once.
ROWS_AT_ONCE = 50


@contextmanager
def attached(path: Path) -> Iterator[None]:
    """A SQLite file as the database FILE, for this thread."""
    wanted = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections.settings[FILE] = connections.configure_settings({DEFAULT_DB_ALIAS: wanted})[
        DEFAULT_DB_ALIAS
    ]
    try:
        yield
    finally:
        connections[FILE].close()
        del connections[FILE], connections.settings[FILE]


def is_migrated(alias: str) -> bool:
    executor = MigrationExecutor(connections[alias])
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())


def copy_rows(source: str, target: str) -> None:
    """Replaces all the target's rows in one transaction. No signal fires and no date is renewed."""
    models, database = apps.get_models(include_auto_created=True), connections[target]
    tables = [model._meta.db_table for model in models]
    with transaction.atomic(target), database.cursor() as cursor:
        for statement in database.ops.sql_flush(no_style(), tables):
            cursor.execute(statement)
        for model in models:
            cursor.executemany(_insert(model, target), _rows(model, source, target))  # type: ignore[arg-type]
        for statement in database.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


def _insert(model: type[Model], target: str) -> str:
    quote, fields = connections[target].ops.quote_name, model._meta.local_concrete_fields
    columns = ", ".join(quote(field.column or "") for field in fields)
    blanks = ", ".join(["%s"] * len(fields))
    return f"INSERT INTO {quote(model._meta.db_table)} ({columns}) VALUES ({blanks})"


def _rows(model: type[Model], source: str, target: str) -> Iterator[list[object]]:
    fields, database = model._meta.local_concrete_fields, connections[target]
    rows = model._base_manager.using(source).order_by().values_list(*(f.attname for f in fields))
    for row in rows.iterator(ROWS_AT_ONCE):
        yield [f.get_db_prep_save(value, database) for f, value in zip(fields, row, strict=True)]
