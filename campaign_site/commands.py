"""The base of the management commands that work on an existing site."""

from typing import Any

from django.conf import settings
from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from campaign_site.installation import COMMAND


class SiteCommand(BaseCommand):
    def check(self, *args: Any, **kwargs: Any) -> None:
        """Run without the site's environment, a backup would otherwise be of an empty database."""
        super().check(tags=[Tags.database], databases=["default"])
        if not MigrationRecorder(connection).has_table():
            raise CommandError(
                f"There is no site in {settings.DATABASES['default']['NAME']}. Set REGENCY_DATA "
                f"and DATABASE_URL as the site has them, or begin one with `{COMMAND} manage "
                "migrate`."
            )
