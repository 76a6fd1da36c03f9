import secrets
from datetime import datetime, timedelta
from functools import cached_property
from typing import Any

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaign_site.campaigns.schedule import Schedule
from campaign_site.cantons.models import Map
from campaign_site.players.models import Player
from campaign_site.prepared import Blank
from rules.dice import seed_hash
from rules.world.briefing import Briefing
from rules.world.theme import themes

INVITATION_LIFE = timedelta(days=14)


def new_slug() -> str:
    return secrets.token_hex(5)


def new_secret() -> str:
    return secrets.token_hex(16)


def invitation_expiry() -> datetime:
    return timezone.now() + INVITATION_LIFE


class Campaign(models.Model):
    class Status(models.TextChoices):
        GATHERING = "gathering"
        RUNNING = "running"
        OVER = "over"

    class Talk(models.TextChoices):
        ALL = "all", "Public, alliance and private"
        PUBLIC = "public", "Public only"
        NONE = "none", "None"

    slug = models.SlugField(unique=True, default=new_slug, editable=False)
    name = models.CharField(max_length=80)
    status = models.CharField(max_length=10, choices=Status, default=Status.GATHERING)
    founded = models.DateTimeField(auto_now_add=True)
    # The creator and co-umpires. One who holds a seat keeps the clock and nothing secret.
    umpires = models.ManyToManyField(settings.AUTH_USER_MODEL, related_name="umpired", blank=True)
    invitation = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    invited_until = models.DateTimeField(default=invitation_expiry, editable=False)
    listed = models.BooleanField(default=False, help_text="Anyone with an account may join.")
    # Begun with Play now: it shows hints, and sends no mail.
    solo = models.BooleanField(default=False)
    # With no length and no fixed times, a turn closes only when all are ready.
    turn_length = models.DurationField(null=True, blank=True)
    # The rest of its `schedule`.
    timetable = models.JSONField(default=dict, editable=False)
    # When the last of the players' open votes lapses, so that other pages need not look for any.
    voting_until = models.DateTimeField(null=True, editable=False)
    talk = models.CharField(max_length=10, choices=Talk, default=Talk.ALL)
    anonymous = models.BooleanField(default=False)
    # The secret in the spectators' link. Empty if none may watch.
    watching = models.CharField(max_length=32, blank=True, editable=False)
    # Each reader's unread messages: see `journal.bells`.
    pigeonholes = models.JSONField(default=dict, editable=False)

    map = models.ForeignKey(Map, models.PROTECT, editable=False)
    theme = models.CharField(max_length=80)
    # The briefing as JSON, less the geography that `map` holds.
    briefing_json = models.BinaryField()
    seed = models.CharField(max_length=32, default=new_secret, editable=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["founded"],
                condition=models.Q(listed=True, status="gathering"),
                name="open_to_all",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("play:game", args=[self.slug])

    @classmethod
    def of(cls, player: Player) -> models.QuerySet["Campaign"]:
        """Those in which they hold a seat, or which they umpire."""
        return cls.objects.filter(pk__in=cls.ids_of(player.pk))

    @classmethod
    def ids_of(cls, player: int | Blank) -> models.QuerySet["Campaign", Any]:
        ids = cls.objects.values("pk")
        # With an OR of the two, the database would read every campaign.
        return ids.filter(seats__player=player).union(ids.filter(umpires=player))

    @cached_property
    def briefing(self) -> Briefing:
        return msgspec.json.decode(self.briefing_json, type=Briefing)

    @property
    def schedule(self) -> Schedule:
        return msgspec.convert(self.timetable | {"length": self.turn_length}, Schedule)

    def set_schedule(self, schedule: Schedule) -> None:
        self.turn_length = schedule.length
        self.timetable = msgspec.to_builtins(msgspec.structs.replace(schedule, length=None))
        self.save(update_fields=["turn_length", "timetable"])

    @property
    def is_inviting(self) -> bool:
        """A listed campaign shows its link to all, so that one does not expire."""
        return self.listed or timezone.now() < self.invited_until

    def renew_invitation(self, *, keep_link: bool = False) -> None:
        self.invitation = self.invitation if keep_link else new_secret()
        self.invited_until = invitation_expiry()
        self.save(update_fields=["invitation", "invited_until"])

    @property
    def words(self) -> dict[str, str]:
        return themes()[self.theme].words

    @property
    def stylesheet(self) -> str:
        return themes()[self.theme].stylesheet

    @property
    def seed_hash(self) -> str:
        return seed_hash(self.seed)

    @property
    def hides_names(self) -> bool:
        return self.anonymous and not self.is_over

    @property
    def has_messages(self) -> bool:
        """Not before the start, when anyone could change seats to read another's."""
        return self.talk != self.Talk.NONE and not (self.solo or self.is_gathering)

    @property
    def is_gathering(self) -> bool:
        return self.status == self.Status.GATHERING

    @property
    def is_running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def is_over(self) -> bool:
        return self.status == self.Status.OVER
