from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser, call_command

from campaign_site.backups.restoring import restore


class Command(BaseCommand):
    help = "Restores a backup into this site's database, and verifies it. Stop the site first."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--replace", action="store_true", help="discard what the site holds")

    def handle(self, file: Path, replace: bool, **options: Any) -> None:
        try:
            secret_key = restore(file, replace=replace)
        except OSError as error:
            raise CommandError(f"Cannot restore {file}: {error.strerror}.") from None
        self.stdout.write(f"Restored {file}.")
        kept = settings.DATA / "secret-key"
        if kept.exists() and kept.read_text() == settings.SECRET_KEY:
            kept.write_text(secret_key)
        elif secret_key != settings.SECRET_KEY:
            self.stdout.write(
                "SECRET_KEY differs from the backup's, so everyone must sign in again, "
                "and links in mail already sent will not work."
            )
        call_command("verify", stdout=self.stdout)
