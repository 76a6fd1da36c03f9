from collections.abc import Callable
from typing import TypeGuard

from allauth.core import ratelimit
from django.contrib.auth.decorators import user_passes_test
from django.core.exceptions import PermissionDenied
from django.dispatch import Signal
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from campaign_site.players.models import Player

View = Callable[..., HttpResponseBase]

# Sent with `guest` and `player` when a guest signs in or up, so that their games follow them.
guest_became_player = Signal()


def signed_in(request: HttpRequest) -> Player:
    if not isinstance(request.user, Player):
        raise PermissionDenied
    return request.user


def has_account(user: object) -> TypeGuard[Player]:
    """Neither a stranger nor a guest."""
    return isinstance(user, Player) and not user.is_guest


def account_required(view: View) -> View:
    """Like `login_required`, but a guest is asked to sign in too."""
    return user_passes_test(has_account)(view)


def within_limit(request: HttpRequest, action: str) -> bool:
    """Counts a POST against one of the ACCOUNT_RATE_LIMITS."""
    return bool(ratelimit.consume(request, action=action))
