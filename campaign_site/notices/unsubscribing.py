"""The signed links that stop mail. They need no sign-in and never expire."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.urls import reverse

from campaign_site.notices.groups import GROUPS, Way
from campaign_site.notices.models import OptOut, Preferences
from campaign_site.players.models import Player

SALT = "unsubscribe"


class Subscription(NamedTuple):
    # A player's id, or the digest of an address with no account.
    reader: int | str
    groups: list[str]

    @classmethod
    def read(cls, token: str) -> Self | None:
        try:
            reader, *groups = Signer(salt=SALT).unsign_object(token)
        except BadSignature:
            return None
        return cls(reader, [group for group in GROUPS if group in groups])

    @property
    def url(self) -> str:
        token = Signer(salt=SALT).sign_object([self.reader, *self.groups])
        return settings.SITE_URL + reverse("heralds:unsubscribe", args=[token])

    @property
    def is_strangers(self) -> bool:
        return isinstance(self.reader, str)

    @transaction.atomic
    def stop(self, groups: Iterable[str]) -> None:
        if isinstance(self.reader, str):
            OptOut.objects.get_or_create(digest=self.reader)
        # Locked, so that two links followed at once both count.
        elif player := Player.objects.select_for_update(no_key=True).filter(pk=self.reader).first():
            preferences = Preferences.of(player)
            preferences.ways |= dict.fromkeys(groups, Way.OFF)
            preferences.save()

    def resume(self) -> None:
        """For a stranger, who has no page of preferences."""
        OptOut.objects.filter(digest=self.reader).delete()
