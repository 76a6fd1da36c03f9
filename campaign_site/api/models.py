import secrets
from typing import Self

from django.conf import settings
from django.db import models, transaction
from django.db.models import Case, F, Q, When
from django.utils import timezone

from campaign_site.campaigns.refusals import RefusedError
from campaign_site.players.models import Player, digest_of


class Token(models.Model):
    """Lets a program act as its player. Only its hash is kept, and revoking deletes it."""

    PREFIX = "regency_"
    MOST = 10
    CALLS_A_MINUTE = 300

    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    made = models.DateTimeField(auto_now_add=True)
    # The minute of the clock in which it was last used, and how often.
    used = models.DateTimeField(null=True)
    calls = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    @transaction.atomic
    def issue(cls, player: Player, name: str) -> str:
        if (
            Player.objects.select_for_update(no_key=True).get(pk=player.pk).tokens.count()
            >= cls.MOST
        ):
            raise RefusedError(f"You can have {cls.MOST} tokens. Revoke one first.")
        secret = cls.PREFIX + secrets.token_urlsafe(32)
        cls.objects.create(player=player, name=name, digest=digest_of(secret))
        return secret

    @classmethod
    def find(cls, secret: str) -> Self | None:
        live = cls.objects.filter(player__is_active=True).select_related("player")
        return live.filter(digest=digest_of(secret)).first()

    def spend(self) -> bool:
        """Counts a call, unless this minute has had its fill. One statement, so none slips by."""
        minute = timezone.now().replace(second=0, microsecond=0)
        spent = Q(used=minute, calls__gte=self.CALLS_A_MINUTE)
        calls = Case(When(used=minute, then=F("calls") + 1), default=1)
        return bool(Token.objects.filter(~spent, pk=self.pk).update(used=minute, calls=calls))
