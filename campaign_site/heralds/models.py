from django.db import models
from django.utils import timezone

from campaign_site.campaigns.models import Campaign


class ReminderPlan(models.Model):
    """Says that a campaign's reminders were timed for its open turn as it stood at this pulse."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    pulse = models.CharField(max_length=24)

    def __str__(self) -> str:
        return f"Reminders for campaign {self.pk}"


class Webhook(models.Model):
    """A campaign's Discord channel, and how much it has been told."""

    campaign = models.OneToOneField(Campaign, models.CASCADE)
    # The parts of its address. Whoever has the token can post there.
    discord_id = models.CharField(max_length=20)
    token = models.CharField(max_length=200)
    thread = models.CharField(max_length=20, blank=True)

    # The open turn's pulse when it was last up to date.
    pulse = models.CharField(max_length=24, blank=True)
    # The number of the latest step, the id of the latest ruling, and the words on the deadline.
    told_step = models.PositiveIntegerField()
    told_ruling = models.PositiveBigIntegerField()
    told_clock = models.TextField(blank=True)
    # The rest of a bulletin too long for one message.
    unsent = models.JSONField(default=list)
    posted = models.DateTimeField(null=True, blank=True)

    not_before = models.DateTimeField(default=timezone.now)
    failures = models.PositiveSmallIntegerField(default=0)
    # Why it was switched off, for the umpire.
    fault = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Discord webhook {self.discord_id}"
