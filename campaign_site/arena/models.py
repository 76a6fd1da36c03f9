import secrets
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone


def new_secret() -> str:
    return secrets.token_hex(12)


class Company(models.TextChoices):
    BOTS = "bots", "Bots, at once"
    LIVE = "live", "Friends, live"
    LEISURE = "leisure", "Friends, at leisure"


class Game(models.Model):
    """One contest and its whole record. Every change takes this row's lock."""

    class Status(models.TextChoices):
        GATHERING = "gathering"
        PLAYING = "playing"
        OVER = "over"

    # Whoever has the link may watch, or take an empty seat.
    code = models.CharField(max_length=24, unique=True, default=new_secret)
    kind = models.CharField(max_length=20)
    company = models.CharField(max_length=10, choices=Company)
    status = models.CharField(max_length=10, choices=Status, default=Status.GATHERING)
    size = models.PositiveSmallIntegerField()
    # It begins by itself when this many people are seated.
    expected = models.PositiveSmallIntegerField()
    setup = models.JSONField()
    # Each round's moves by seat, all revealed.
    rounds = models.JSONField(default=list)
    # The open round's moves by seat, and the seed that bots will move by: the only secrets.
    sealed = models.JSONField(default=dict)
    seed = models.CharField(max_length=24, default=new_secret)
    version = models.PositiveIntegerField(default=0)
    # When the gathering, the open round or the end began.
    since = models.DateTimeField(default=timezone.now)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    def __str__(self) -> str:
        return f"{self.kind} {self.code}"

    def get_absolute_url(self) -> str:
        return reverse("arena:game", args=[self.code])

    @property
    def is_gathering(self) -> bool:
        return self.status == self.Status.GATHERING

    @property
    def is_over(self) -> bool:
        return self.status == self.Status.OVER

    @property
    def patience(self) -> timedelta:
        return timedelta(days=2) if self.company == Company.LEISURE else timedelta(minutes=2)

    @property
    def is_overdue(self) -> bool:
        return timezone.now() >= self.since + self.patience

    @property
    def pulse(self) -> str:
        """Changes whenever an open page should."""
        return f"{self.version}{'-overdue' if self.is_overdue else ''}"


class Chair(models.Model):
    """A person's seat at a game. Bots have the seats that have no chair."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="chairs")
    seat = models.PositiveSmallIntegerField()
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="chairs")
    # A bot plays for them until they come back.
    away = models.BooleanField(default=False)
    # The game awaits their move, or has ended and they have not seen how.
    wanted = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "seat"], name="one_chair_a_seat"),
            models.UniqueConstraint(fields=["game", "player"], name="one_chair_a_player"),
        ]

    def __str__(self) -> str:
        return f"{self.player} at {self.game}"
