from django.db import models
from django.urls import reverse

from campaign_site.campaigns.models import Campaign, new_secret


class Share(models.Model):
    """The link by which anyone may read a chronicle. Any participant may make or revoke it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="share")
    token = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)

    def __str__(self) -> str:
        return f"Link to the chronicle of campaign {self.campaign_id}"

    def get_absolute_url(self) -> str:
        return reverse("chronicle:shared", args=[self.token])
