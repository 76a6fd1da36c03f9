from django.conf import settings
from django.db import models
from django.utils import timezone


class Notice(models.Model):
    """A mail to send. It is written in the transaction that causes it, and worded when sent."""

    kind = models.CharField(max_length=40)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True)
    # For someone with no account, or an address not yet theirs.
    address = models.EmailField(blank=True)
    # What its composer needs.
    about = models.JSONField(default=dict)
    # What it concerns, so that an undo can cancel it or a rate limit count it.
    topic = models.CharField(max_length=80, blank=True, db_index=True)
    queued = models.DateTimeField(default=timezone.now)
    # When to try next. Empty once it is sent, cancelled or given up.
    due = models.DateTimeField(null=True, blank=True, default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    sent = models.DateTimeField(null=True, blank=True)
    error = models.CharField(max_length=300, blank=True)

    def __str__(self) -> str:
        return f"{self.kind} to {self.recipient}"

    @property
    def recipient(self) -> str:
        return self.address or (self.player.email if self.player else None) or ""
