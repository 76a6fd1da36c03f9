"""Taking a backup of a site that may be running."""

import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DEFAULT_DB_ALIAS, connection, transaction
from django.utils import timezone

from campaign_site.backups.copying import FILE, attached, copy_rows, is_migrated

KEY_TABLE = "backup_secret_key"


def back_up(path: Path) -> None:
    """The file appears whole or not at all, readable by its owner alone, and replaces none."""
    if path.exists():
        raise CommandError(f"{path} exists already. Choose another name.")
    with TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / path.name
        draft.touch(0o600)
        if connection.vendor == "sqlite":
            _copy_pages(draft)
        else:
            _copy_tables(draft)
        with closing(sqlite3.connect(draft)) as backup, backup:
            # One file, with no write-ahead log beside it.
            backup.execute("PRAGMA journal_mode=DELETE")
            backup.execute(f"CREATE TABLE {KEY_TABLE} (secret TEXT)")
            backup.execute(f"INSERT INTO {KEY_TABLE} VALUES (?)", [settings.SECRET_KEY])
        draft.rename(path)


def back_up_into(folder: Path, prefix: str) -> Path:
    path = folder / f"{prefix}-{timezone.now():%Y%m%dT%H%M%S.%f}.db"
    back_up(path)
    return path


def keep_newest(newest: Path, prefix: str, count: int) -> None:
    """Of those that `back_up_into` named. A file that someone else named is theirs."""
    dated = newest.parent.glob(f"{prefix}-{'[0-9]' * 8}T{'[0-9]' * 6}.{'[0-9]' * 6}.db")
    # Those that a wrong clock dated ahead would otherwise displace every new one.
    for path in sorted((each for each in dated if each <= newest), reverse=True)[count:]:
        path.unlink()


def _copy_pages(draft: Path) -> None:
    # In one pass, SQLite's backup is a read transaction: under WAL no writer waits for it.
    live = sqlite3.connect(connection.settings_dict["NAME"], timeout=30)
    with closing(live), closing(sqlite3.connect(draft)) as backup:
        live.backup(backup)


def _copy_tables(draft: Path) -> None:
    if not is_migrated(DEFAULT_DB_ALIAS):
        raise CommandError(
            "The database is not at this version's migrations. "
            "Back it up with the version that last ran on it, or with pg_dump."
        )
    with attached(draft):
        call_command("migrate", database=FILE, verbosity=0)
        with transaction.atomic(), connection.cursor() as cursor:
            # Every table as of one moment, however many turns close meanwhile.
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            copy_rows(DEFAULT_DB_ALIAS, FILE)
