from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from campaign_site.campaigns.forms import spelt
from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Turn
from campaign_site.states.models import Seat

MOTION_LIFE = timedelta(days=14)


class Motion(models.Model):
    """Something put to the players' vote."""

    class Kind(models.TextChoices):
        PAUSE = "pause", "Pause the clock"
        RESUME = "resume", "Resume the clock"
        EXTEND = "extend", "Extend turn {turn} by {extension}"
        REASSIGN = "reassign", "Seek a substitute for {seat}"
        DROP = "drop", "Drop {seat.state}"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="motions")
    # From the form that made it, so that pressing the button twice moves once.
    token = models.CharField(max_length=32)
    turn = models.ForeignKey(Turn, models.CASCADE, related_name="+")
    mover = models.ForeignKey(Seat, models.CASCADE, related_name="+")
    made = models.DateTimeField(default=timezone.now)
    kind = models.CharField(max_length=10, choices=Kind)
    reason = models.TextField()
    extension = models.DurationField(null=True)
    # The absent seat that it concerns.
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    # What a drop would cost each state, as the voters were shown.
    costs = models.JSONField(default=dict)
    # For or against, by the player's id.
    votes = models.JSONField(default=dict)
    settled = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "token"], name="one_motion_a_form")
        ]

    def __str__(self) -> str:
        extension = self.extension and spelt(self.extension)
        wording = self.Kind(self.kind).label
        return wording.format(turn=self.turn.number, extension=extension, seat=self.seat)

    @property
    def expires(self) -> datetime:
        return self.made + MOTION_LIFE
