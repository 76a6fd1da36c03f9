"""Who sent a request: Django's session and its user, each read with a query compiled once."""

from typing import Any

from allauth.account.auth_backends import AuthenticationBackend
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaign_site.players.models import Player
from campaign_site.prepared import Blank, Prepared

_stored = Prepared(Session.objects.filter(pk=Blank()))
_players = Prepared(Player.objects.filter(pk=Blank()))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in _stored(self.session_key or ""):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        # So that a key which is unknown, or has expired, is never taken up.
        self._session_key = None
        return {}


class Backend(AuthenticationBackend):
    def get_user(self, user_id: int) -> Player | None:
        return next(filter(self.user_can_authenticate, _players(user_id)), None)
