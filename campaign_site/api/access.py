"""The way into every route: a token, never a cookie, and then the campaign as the pages have it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.http import HttpRequest
from django.utils import timezone
from ninja.errors import Throttled
from ninja.security import HttpBearer

from campaign_site.api.models import Token
from campaign_site.journal.sitting import Sitting, locked
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.players.access import signed_in
from campaign_site.players.models import Player


class PersonalToken(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> Player | None:
        if not (found := Token.find(token.strip())):
            return None
        if not found.spend():
            raise Throttled(wait=60 - timezone.now().second)
        request.user = found.player
        return found.player


def desk_at(request: HttpRequest, slug: str) -> Desk:
    return Desk(Visit.admit(Sitting.of(slug), signed_in(request)))


@contextmanager
def locked_desk(request: HttpRequest, slug: str) -> Iterator[Desk]:
    with locked(slug) as sitting:
        yield Desk(Visit.admit(sitting, signed_in(request)))
