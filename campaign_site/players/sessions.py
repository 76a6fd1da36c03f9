"""Django's database sessions, read with a query that is compiled once."""

from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.utils import timezone

from campaign_site.prepared import Blank, Prepared

_stored = Prepared(Session.objects.filter(pk=Blank()))


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for session in _stored(self.session_key or ""):
            if session.expire_date > timezone.now():
                return self.decode(session.session_data)
        # So that a key which is unknown, or has expired, is never taken up.
        self._session_key = None
        return {}
