"""Both are written only when a campaign ends, so they can say nothing of one under way."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from rules.world.pieces import BOARDS

TABLES = ("rating", *BOARDS)


class Standing(models.Model):
    """A player's totals, from their first rated campaign on."""

    player = models.OneToOneField(
        settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True, related_name="standing"
    )
    # Their skill as the model sees it, and its doubt.
    mu = models.FloatField()
    sigma = models.FloatField()
    rating = models.IntegerField()
    campaigns = models.PositiveIntegerField(default=0)
    wins = models.PositiveIntegerField(default=0)
    # How often they have finished first on each board.
    military = models.PositiveIntegerField(default=0)
    political = models.PositiveIntegerField(default=0)
    glory = models.PositiveIntegerField(default=0)

    class Meta:
        indexes = [models.Index(fields=[f"-{table}", "player"]) for table in TABLES]

    def __str__(self) -> str:
        return f"Rated {self.rating}"


class Result(models.Model):
    """How a campaign ended for one who played in it."""

    class Part(models.TextChoices):
        WHOLE = "whole", "Played throughout"
        SUBSTITUTE = "substitute", "Substitute"
        STAND_IN = "stand_in", "Stood in briefly"
        LEFT = "left", "Left early"
        ABSENT = "absent", "Mostly absent"
        RESIGNED = "resigned", "Resigned"

    # The result outlasts a campaign that an operator deletes.
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="results")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="results")
    ended = models.DateTimeField(default=timezone.now)
    seat = models.CharField(max_length=200)
    part = models.CharField(max_length=10, choices=Part)
    place = models.PositiveSmallIntegerField()
    states = models.PositiveSmallIntegerField()
    won = models.BooleanField(default=False)
    # The boards on which it earned them an honour.
    honours = models.JSONField(default=list)
    # What it did to their rating. Null where it was not rated.
    change = models.IntegerField(null=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "player"], name="one_result_a_campaign")
        ]

    def __str__(self) -> str:
        return f"{self.seat}: {self.place} of {self.states}"

    @property
    def may_gain(self) -> bool:
        return self.part in (self.Part.WHOLE, self.Part.SUBSTITUTE)

    @property
    def may_lose(self) -> bool:
        """Leaving is no way out of a defeat, and nobody answers for a position they inherited."""
        return self.part not in (self.Part.SUBSTITUTE, self.Part.STAND_IN)
