from typing import Any

from django.conf import settings
from django.urls import reverse

from campaign_site.commands import SiteCommand
from campaign_site.players.models import Player, SignInLink


class Command(SiteCommand):
    help = "Prints a link that signs the site's operator in once, making the account if need be."

    def handle(self, *args: Any, **options: Any) -> None:
        operator = Player.operators().order_by("pk").first()
        operator = operator or Player.without_password(
            name="Operator", is_staff=True, is_superuser=True
        )
        link = settings.SITE_URL + reverse("players:enter", args=[SignInLink.issue(operator)])
        self.stdout.write(f"The operator's sign-in link, good once within a day: {link}")
