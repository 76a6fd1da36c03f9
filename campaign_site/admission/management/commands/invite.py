from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import CommandError, CommandParser

from campaign_site.admission.models import LIFE, Invitation
from campaign_site.commands import SiteCommand


class Command(SiteCommand):
    help = "Prints a link with which one person can sign up, where that is by invitation."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", help="who it is for, as the admin will list it")

    def handle(self, name: str, **options: Any) -> None:
        invitation = Invitation(name=name)
        try:
            invitation.full_clean()
        except ValidationError:
            raise CommandError("Give a name of 1 to 60 characters.") from None
        invitation.save()
        self.stdout.write(f"For {name}, good once within {LIFE.days} days: {invitation.link}")
