from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign_site.campaigns.models import Campaign, new_secret


class Message(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="messages")
    # All that pages show to tell it by: gaps in row ids would count other people's messages.
    key = models.CharField(max_length=32, unique=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # The party it speaks for, and the name of the seat that wrote it.
    sender = models.CharField(max_length=90)
    signature = models.CharField(max_length=170)
    # Those it was written to, by name. Empty for everyone.
    addressees = models.JSONField(default=list)
    turn = models.PositiveIntegerField()
    sent = models.DateTimeField(default=timezone.now)
    text = models.TextField()
    html = models.TextField()
    # Taken down after a report.
    struck = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["author", "sent"])]

    def __str__(self) -> str:
        return f"Message from {self.signature}"


class Copy(models.Model):
    """A party's right to read a message, fixed when it is sent. A public one has a single copy."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+", db_index=False)
    message = models.ForeignKey(Message, models.CASCADE, related_name="copies")
    # Empty for everyone.
    party = models.CharField(max_length=90, blank=True)
    channel = models.CharField(max_length=90)

    class Meta:
        indexes = [models.Index(fields=["campaign", "party", "channel", "message"])]

    def __str__(self) -> str:
        return "A copy of a message"


class Mute(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="mutes")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    party = models.CharField(max_length=90)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "player", "party"], name="one_mute_a_party")
        ]

    def __str__(self) -> str:
        return "A mute"


class Complaint(models.Model):
    """A reported message."""

    key = models.CharField(max_length=32, unique=True, default=new_secret)
    message = models.ForeignKey(Message, models.CASCADE, related_name="complaints")
    reporter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    signature = models.CharField("reported by", max_length=170)
    reason = models.TextField(blank=True)
    made = models.DateTimeField(default=timezone.now)
    # It goes to the site's operator, and not to the umpire.
    for_operator = models.BooleanField()
    settled = models.BooleanField(default=False)

    class Meta:
        verbose_name = "reported message"
        constraints = [
            models.UniqueConstraint(fields=["message", "reporter"], name="one_complaint_a_reader")
        ]

    def __str__(self) -> str:
        return "A reported message"


class Note(models.Model):
    """A player's own, whichever seat they hold."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notes")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notes")
    key = models.CharField(max_length=32, unique=True)
    turn = models.PositiveIntegerField()
    written = models.DateTimeField(default=timezone.now)
    text = models.TextField()
    html = models.TextField()

    def __str__(self) -> str:
        return "A note"
