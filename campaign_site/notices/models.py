from datetime import UTC, datetime, time, timedelta
from hashlib import sha256
from typing import Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from campaign_site.notices.groups import Way, group_of
from campaign_site.players.models import Player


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
    # After this it would be of no use. A notice that has one waits for no digest or quiet hours.
    expires = models.DateTimeField(null=True, blank=True)
    # Whether `due` was put back to suit its reader.
    held = models.BooleanField(default=False)
    attempts = models.PositiveSmallIntegerField(default=0)
    sent = models.DateTimeField(null=True, blank=True)
    error = models.CharField(max_length=300, blank=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["player", "address"],
                condition=models.Q(due__isnull=False),
                name="unsent_by_reader",
            )
        ]

    def __str__(self) -> str:
        return f"{self.kind} to {self.recipient}"

    @property
    def recipient(self) -> str:
        return self.address or (self.player.email if self.player else None) or ""

    @property
    def group(self) -> str:
        return group_of(self.kind)


class Preferences(models.Model):
    """How a player likes their mail. Hours are those of their own clock."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    # By group.
    ways = models.JSONField(default=dict)
    # How long before a deadline the reminder comes.
    lead_hours = models.PositiveSmallIntegerField(default=12)
    digest_hour = models.PositiveSmallIntegerField(default=8)
    quiet_from = models.PositiveSmallIntegerField(null=True, blank=True)
    quiet_until = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Mail for {self.player}"

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls.of_all([player])[player.pk]

    @classmethod
    def of_all(cls, players: list[Player]) -> dict[int, Self]:
        """A player who has never chosen has no row, and gets the defaults."""
        chosen = cls.objects.in_bulk([player.pk for player in players])
        for player in players:
            chosen.setdefault(player.pk, cls()).player = player
        return chosen

    def way(self, group: str) -> Way:
        return Way(self.ways.get(group, Way.NOW))

    def digest_after(self, moment: datetime) -> datetime:
        return min(at for at in self._strikes(self.digest_hour, moment) if at > moment)

    def quiet_at(self, moment: datetime) -> tuple[datetime, datetime] | None:
        """The start and end of the quiet hours in which a moment falls, if it does."""
        if self.quiet_from is None or self.quiet_until is None:
            return None
        start = max(at for at in self._strikes(self.quiet_from, moment) if at <= moment)
        end = min(at for at in self._strikes(self.quiet_until, moment) if at >= start)
        return (start, end) if moment < end else None

    def _strikes(self, hour: int, around: datetime) -> list[datetime]:
        """In UTC, since Python compares and subtracts two times of one zone by the wall clock."""
        zone = self.player.zone
        days = (around.astimezone(zone).date() + timedelta(days=n) for n in range(-2, 3))
        return [datetime.combine(day, time(hour), zone).astimezone(UTC) for day in days]


class OptOut(models.Model):
    """An address with no account that wants no more mail. Only its hash is kept."""

    digest = models.CharField(primary_key=True, max_length=64)

    def __str__(self) -> str:
        return f"Opt-out {self.digest[:8]}"

    @staticmethod
    def digest_of(address: str) -> str:
        return sha256(address.lower().encode()).hexdigest()
