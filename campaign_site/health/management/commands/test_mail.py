from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from campaign_site.health.mailing import UnsentError, send_test_mail


class Command(BaseCommand):
    help = "Sends one mail at once, and says what to change if the mail server will not take it."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("address")

    def handle(self, address: str, **options: Any) -> None:
        try:
            self.stdout.write(send_test_mail(address))
        except UnsentError as error:
            raise CommandError(error) from None
