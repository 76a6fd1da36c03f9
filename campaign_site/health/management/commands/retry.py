from typing import Any

from django.core.management import CommandError, CommandParser

from campaign_site.commands import SiteCommand
from campaign_site.health.report import SET_ASIDE
from campaign_site.journal.sitting import locked
from campaign_site.turns.clock import try_again


class Command(SiteCommand):
    help = "Has campaigns that were set aside try to close their turns again."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slugs", nargs="*", help="as in their addresses; with none, all")

    def handle(self, *args: Any, slugs: list[str], **options: Any) -> None:
        set_aside = list(SET_ASIDE.values_list("campaign__slug", flat=True))
        if others := [slug for slug in slugs if slug not in set_aside]:
            raise CommandError(f"Not set aside: {', '.join(others)}")
        for slug in slugs or set_aside:
            with locked(slug) as sitting:
                if sitting.turn.is_set_aside:
                    try_again(sitting, "the site's operator")
            self.stdout.write(f"{sitting.campaign.name} ({slug}) is being tried again.")
        if not set_aside:
            self.stdout.write("No campaign is set aside.")
