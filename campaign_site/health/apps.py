from collections.abc import Sequence
from typing import Any

from django.apps import AppConfig
from django.core import checks
from django.db import DatabaseError, connection

from campaign_site.health.environment import refuse


class HealthConfig(AppConfig):
    name = "campaign_site.health"

    def ready(self) -> None:
        checks.register(check_database, checks.Tags.database)


def check_database(databases: Sequence[str] | None, **_: Any) -> list[checks.CheckMessage]:
    """Run by `serve` and `migrate`. Workers and gunicorn wait for a database instead."""
    if not databases:
        return []
    try:
        with connection.cursor() as cursor:
            if connection.vendor != "postgresql":
                return []
            cursor.execute("SELECT current_setting('fsync'), current_setting('synchronous_commit')")
            is_durable = "off" not in cursor.fetchone()
    except DatabaseError as error:
        refuse(f"The database cannot be opened: {str(error).splitlines()[0]}", _remedy())
    risk = "PostgreSQL may lose saved orders in a crash."
    hint = "Turn fsync and synchronous_commit on."
    return [] if is_durable else [checks.Warning(risk, hint, id="health.W001")]


def _remedy() -> str:
    if connection.vendor == "postgresql":
        return "Start PostgreSQL and create the database, or correct DATABASE_URL."
    return f"Let this user write {connection.settings_dict['NAME']}, or restore a backup."
