from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate

from campaign_site.backups.taking import back_up_into


def back_up_before_migrating(using: str, plan: list[object], stdout: Any, **_: Any) -> None:
    """The one-process site migrates at every start, so nobody else is there to think of it."""
    embedded = using == DEFAULT_DB_ALIAS and connection.vendor == "sqlite"
    if embedded and plan and MigrationRecorder(connection).applied_migrations():
        (folder := settings.DATA / "backups").mkdir(exist_ok=True)
        path = back_up_into(folder, "before-migrating")
        stdout.write(f"Backed up to {path} before migrating.\n")


class BackupsConfig(AppConfig):
    name = "campaign_site.backups"

    def ready(self) -> None:
        # It is sent once for each app that has models, so one of them will do.
        pre_migrate.connect(back_up_before_migrating, apps.get_app_config("players"))
