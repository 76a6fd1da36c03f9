from datetime import datetime

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Step, Turn


def running_deadline(turn: Turn) -> datetime | None:
    return None if turn.paused else turn.deadline


class Ruling(models.Model):
    # The heading of an umpire's announcement.
    NEWS = "News"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rulings")
    # From the form that asked for it, so that pressing a button twice rules once.
    token = models.CharField(max_length=32)
    umpire = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    # Who made it, if no umpire did: "the clock", "the players' vote" or a seat.
    by = models.CharField(max_length=200, blank=True)
    made = models.DateTimeField(default=timezone.now)
    turn = models.PositiveIntegerField()
    heading = models.CharField(max_length=40, default="Ruling")
    summary = models.TextField()
    reason = models.TextField()
    # The states that may read it. Null is everyone.
    readers = models.JSONField(null=True)
    # Postscripts, by the state that alone may read them.
    notes = models.JSONField(default=dict)
    # The deadline before and after. Null is none, or a clock that is stopped.
    old_deadline = models.DateTimeField(null=True)
    new_deadline = models.DateTimeField(null=True)
    step = models.ForeignKey(Step, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "token"], name="one_ruling_a_form")
        ]

    def __str__(self) -> str:
        return f"Ruling {self.pk}"

    @classmethod
    def public_news(cls) -> models.QuerySet["Ruling"]:
        return cls.objects.filter(heading=cls.NEWS, readers__isnull=True)

    @property
    def moves_deadline(self) -> bool:
        return self.old_deadline != self.new_deadline
