from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign_site.campaigns.models import Campaign
from rules.world.pieces import Command


class State(models.Model):
    """A power at the table. What it has and how it stands is in the snapshots."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="states")
    # Its id in the rules.
    key = models.CharField(max_length=80)
    name = models.CharField(max_length=80)
    colour = models.CharField(max_length=7)
    emblem = models.CharField(max_length=80)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_state_a_key")]

    def __str__(self) -> str:
        return self.name


class Seat(models.Model):
    """One command of a state, and whoever gives its orders now."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    state = models.ForeignKey(State, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField(default=1)
    # The command's name, where the state is divided.
    title = models.CharField(max_length=80, blank=True)
    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    # A club member with no account, whose orders the umpire enters.
    member = models.CharField(max_length=60, blank=True)
    # Plays an empty seat, or minds a human's while they are silent.
    bot = models.CharField(max_length=20, blank=True)
    # Turns missed in a row.
    missed = models.PositiveIntegerField(default=0)
    # Set while its player is on holiday, and until the first closing after that moment.
    away_until = models.DateTimeField(null=True, blank=True)
    # The other players have moved to reassign or drop it.
    challenged = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["state", "number"], name="one_seat_a_command"),
            models.UniqueConstraint(fields=["campaign", "player"], name="one_seat_a_player"),
        ]

    def __str__(self) -> str:
        return f"{self.state.name}, {self.title}" if self.title else self.state.name

    @property
    def command(self) -> Command:
        return Command(self.state.key, self.number)

    @property
    def is_human(self) -> bool:
        return bool(self.player_id or self.member)

    @property
    def true_name(self) -> str:
        """A secret in an anonymous campaign. What people read uses `occupant`."""
        return self.player.name if self.player else self.member or ("Bot" if self.bot else "")

    @property
    def occupant(self) -> str:
        """As everyone may know it. `Visit.occupant` tells the few who may know more."""
        return "Anonymous" if self.is_human and self.campaign.hides_names else self.true_name


class Tenure(models.Model):
    """A player's lasting record in one campaign, from its start. Solo campaigns keep none.

    A turn on holiday, or after their state is out or has resigned, is neither kept nor missed.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="tenures")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tenures")
    # The last that they held, should they have left and come back.
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="tenures")
    began = models.DateTimeField(default=timezone.now)
    # When the seat passed to another.
    ended = models.DateTimeField(null=True, blank=True)
    kept = models.PositiveIntegerField(default=0)
    missed = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "player"], name="one_tenure_a_player")
        ]

    def __str__(self) -> str:
        return f"Tenure {self.pk}"
