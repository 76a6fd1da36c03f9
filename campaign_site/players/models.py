import secrets
from datetime import timedelta
from hashlib import sha256
from typing import ClassVar, Self
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone


class Players(BaseUserManager["Player"]):
    def create_superuser(self, email: str, name: str, password: str | None) -> "Player":
        """For Django's `createsuperuser`."""
        player = self.model(
            email=email.lower() or None, name=name, is_staff=True, is_superuser=True
        )
        player.set_password(password)
        player.save()
        return player


class Player(AbstractBaseUser, PermissionsMixin):
    name = models.CharField(max_length=60)
    # Guests and the first operator have none.
    email = models.EmailField(unique=True, null=True, blank=True)
    time_zone = models.CharField(max_length=64, default="UTC")
    is_guest = models.BooleanField("guest", default=False)
    is_staff = models.BooleanField(
        "operator", default=False, help_text="May use the admin, and is told of faults."
    )
    is_active = models.BooleanField("may sign in", default=True)
    joined = models.DateTimeField(auto_now_add=True)

    objects: ClassVar[Players] = Players()

    USERNAME_FIELD = "email"
    REQUIRED_FIELDS = ["name"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def without_password(cls, **fields: object) -> Self:
        player = cls(**fields)
        player.set_unusable_password()
        player.save()
        return player

    @classmethod
    def operators(cls) -> models.QuerySet["Player"]:
        return cls.objects.filter(is_superuser=True, is_active=True)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class SignInLink(models.Model):
    """A link that signs its player in once. Only its hash is kept."""

    LIFE = timedelta(hours=24)

    digest = models.CharField(primary_key=True, max_length=64)
    player = models.OneToOneField(Player, models.CASCADE)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"Sign-in link for {self.player}"

    @classmethod
    def issue(cls, player: Player) -> str:
        token = secrets.token_urlsafe(24)
        cls.objects.filter(player=player).delete()
        cls.objects.create(
            digest=digest_of(token), player=player, expires=timezone.now() + cls.LIFE
        )
        return token

    @classmethod
    def find(cls, token: str) -> Self | None:
        live = cls.objects.filter(expires__gt=timezone.now(), player__is_active=True)
        return live.filter(digest=digest_of(token)).first()


def digest_of(token: str) -> str:
    """Tokens are long and random, so they need no salt and no slow hash."""
    return sha256(token.encode()).hexdigest()
