"""Restoring a backup made by this version or any earlier one."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connections
from django.db.migrations.loader import MigrationLoader

from campaign_site.backups.copying import FILE, attached, copy_rows
from campaign_site.backups.taking import KEY_TABLE
from campaign_site.players.models import Player


def restore(path: Path, *, replace: bool) -> str:
    """Returns the secret key of the site that was backed up. The backup itself is left alone."""
    with (
        TemporaryDirectory(dir=settings.DATA) as folder,
        attached(shutil.copyfile(path, Path(folder) / "backup.db")),
    ):
        secret_key = _inspect(path)
        call_command("migrate", verbosity=0)
        if Player.objects.exists() and not replace:
            raise CommandError(
                "This site has accounts already. "
                "Restore into an empty one, or add --replace to discard all that it holds."
            )
        call_command("migrate", database=FILE, verbosity=0)
        copy_rows(FILE, DEFAULT_DB_ALIAS)
    return secret_key


def _inspect(path: Path) -> str:
    try:
        with connections[FILE].cursor() as cursor:
            (health,) = cursor.execute("PRAGMA quick_check(1)").fetchone()
            (secret_key,) = cursor.execute(f"SELECT secret FROM {KEY_TABLE}").fetchone()
    except DatabaseError as error:
        raise CommandError(f"{path} is not a whole Regency backup ({error}).") from None
    if health != "ok":
        raise CommandError(f"{path} is damaged ({' '.join(health.split())}).")
    loader = MigrationLoader(connections[FILE])
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        raise CommandError(f"{path} was made by a later version of Regency. Upgrade first.")
    return str(secret_key)
