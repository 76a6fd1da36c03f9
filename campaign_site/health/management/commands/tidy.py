from datetime import timedelta
from typing import Any

from django.core.management import CommandError, CommandParser, call_command
from django.utils import timezone

from campaign_site.arena.models import Game
from campaign_site.commands import SiteCommand
from campaign_site.notices.models import Notice

LEAST_DAYS, USUAL_DAYS, MOST_DAYS = 30, 365, 36_500


class Command(SiteCommand):
    help = "Deletes old Arena games, the log of old mail, and expired sessions. No campaign goes."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--days", type=int, default=USUAL_DAYS, help="how old (%(default)s)")

    def handle(self, days: int, **options: Any) -> None:
        if not LEAST_DAYS <= days <= MOST_DAYS:
            raise CommandError(f"--days is from {LEAST_DAYS} to {MOST_DAYS:,}.")
        before = timezone.now() - timedelta(days=days)
        _, deleted = Game.objects.filter(since__lt=before).only("pk").delete()
        mails, _ = Notice.objects.filter(due=None, queued__lt=before).delete()
        call_command("clearsessions")
        games = deleted.get(Game._meta.label, 0)
        self.stdout.write(f"Arena games deleted: {games:,}. Entries in the mail log: {mails:,}.")
