from pathlib import Path
from typing import Any

from django.core.management import CommandError, CommandParser

from campaign_site.backups.taking import back_up
from campaign_site.commands import SiteCommand


class Command(SiteCommand):
    help = "Writes the whole site, uploads and secret key included, to one file. It may be running."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> None:
        try:
            back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Backed up to {file}. It holds every secret: keep it private.")
