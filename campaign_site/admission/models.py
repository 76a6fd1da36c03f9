from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign_site.campaigns.models import new_secret

LIFE = timedelta(days=14)


def new_expiry() -> datetime:
    return timezone.now() + LIFE


class Invitation(models.Model):
    """The operator's link, with which one person may sign up."""

    name = models.CharField("who it is for", max_length=60, help_text="Only operators see this.")
    token = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    expires = models.DateTimeField(default=new_expiry, editable=False)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def live(cls) -> models.QuerySet["Invitation"]:
        return cls.objects.filter(expires__gt=timezone.now())

    @property
    def link(self) -> str:
        return settings.SITE_URL + reverse("admission:welcome", args=[self.token])
