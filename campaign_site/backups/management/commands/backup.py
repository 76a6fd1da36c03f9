from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from campaign_site.backups.taking import back_up, back_up_into, keep_newest
from campaign_site.commands import SiteCommand

PREFIX = "regency"


class Command(SiteCommand):
    help = "Writes the whole site, uploads and secret key included, to one file. It may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, help="a new file, or a folder for a dated one")
        parser.add_argument(
            "--keep", type=int, metavar="N", help="then delete all but the folder's newest N"
        )

    def handle(self, path: Path, keep: int | None, **options: Any) -> None:
        if keep is not None and not (keep > 0 and path.is_dir()):
            raise CommandError("--keep needs a folder that exists, and a number above 0.")
        try:
            if path.is_dir():
                path = back_up_into(path, PREFIX)
            else:
                back_up(path)
            if keep:
                keep_newest(path, PREFIX, keep)
        except OSError as error:
            raise CommandError(f"Cannot write {path}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {path}. It holds every secret: keep it private.")
