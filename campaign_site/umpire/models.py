from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign_site.campaigns.models import Campaign, new_secret
from campaign_site.journal.models import Turn
from campaign_site.prepared import Blank
from campaign_site.states.models import Seat, State

SUMMONS_LIFE = timedelta(days=7)
LISTING_LIFE = timedelta(days=30)


def new_expiry() -> datetime:
    return timezone.now() + SUMMONS_LIFE


class Summons(models.Model):
    """A link that one person may use once: to take a seat or, with none, to join the umpires."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="summonses")
    seat = models.ForeignKey(Seat, models.CASCADE, null=True, related_name="+")
    token = models.CharField(max_length=32, unique=True, default=new_secret)
    expires = models.DateTimeField(default=new_expiry)
    umpire = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    # Who made it, if no umpire did: "the players' vote", or the seat itself.
    by = models.CharField(max_length=200, blank=True)
    reason = models.TextField()
    # In the lobby, for anyone with an account.
    listed = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"the seat of {self.seat}" if self.seat else "a place as co-umpire"

    def get_absolute_url(self) -> str:
        return reverse("umpire:summons", args=[self.campaign.slug, self.token])

    @classmethod
    def live(cls, now: datetime | Blank | None = None) -> models.QuerySet["Summons"]:
        running = Campaign.Status.RUNNING
        return cls.objects.filter(expires__gt=now or timezone.now(), campaign__status=running)

    @property
    def link(self) -> str:
        return f"{settings.SITE_URL}{self.get_absolute_url()}"


class Insider(models.Model):
    """Someone who has left a seat or, with no state, the umpires, and remembers what they saw."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="insiders")
    state = models.ForeignKey(State, models.CASCADE, null=True, related_name="+")
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    name = models.CharField(max_length=60)

    def __str__(self) -> str:
        return self.name


class Mandate(models.Model):
    """The umpire has given a reason for ordering in a player's place during one turn."""

    turn = models.ForeignKey(Turn, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["turn", "seat"], name="one_mandate_a_turn")]

    def __str__(self) -> str:
        return f"Mandate {self.pk}"
