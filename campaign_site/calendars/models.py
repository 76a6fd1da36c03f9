from django.conf import settings
from django.db import models
from django.urls import reverse

from campaign_site.campaigns.models import new_secret


class Feed(models.Model):
    """Calendars cannot sign in, so the address is the secret."""

    player = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_secret)

    def __str__(self) -> str:
        return f"Feed {self.pk}"

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("calendars:feed", args=[self.token])

    @property
    def subscription(self) -> str:
        """Opens in a calendar program."""
        return "webcal:" + self.link.partition(":")[2]
