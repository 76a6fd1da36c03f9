"""The way into every view of one campaign."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.crypto import constant_time_compare

from campaign_site.journal.sitting import Sitting, locked
from campaign_site.journal.visits import Visit
from campaign_site.players.models import Player

P = ParamSpec("P")

# Set by the watching link, for its campaign's pages alone.
WATCHING_COOKIE = "watching"
# All that a spectator may open. On any other page, and for any POST, they are a stranger.
WATCHED = frozenset(
    {
        "chronicle:read",
        "court:hall",
        "court:quarrels",
        "duels:fought",
        "duels:list",
        "gazette:issue",
        "play:about",
        "play:boards",
        "play:canton",
        "play:diplomacy",
        "play:game",
        "play:picture",
        "play:pulse",
        "play:report",
        "play:terrain",
        "press:conversation",
        "rulebook:campaign",
        "tabletop:battles",
        "tabletop:fought",
        "umpire:log",
    }
)


def _spectator(request: HttpRequest, slug: str) -> Visit | None:
    """The visit of someone who has the watching link. A player who has it keeps their seat."""
    token, match = request.COOKIES.get(WATCHING_COOKIE), request.resolver_match
    if not (token and request.method in ("GET", "HEAD") and match and match.view_name in WATCHED):
        return None
    sitting = Sitting.of(slug)
    if sitting.campaign.is_gathering or not constant_time_compare(token, sitting.campaign.watching):
        return None
    player = request.user if isinstance(request.user, Player) else None
    return Visit(sitting, player, request.GET.get("as", ""))


def _sign_in_first(request: HttpRequest) -> HttpResponse:
    if request.headers.get("HX-Request"):
        return HttpResponse(status=401)
    return redirect_to_login(request.get_full_path())


def campaign_page(
    view: Callable[Concatenate[HttpRequest, Visit, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Turns the URL's slug into a `Visit`. A POST runs whole under the campaign's lock."""

    @wraps(view)
    def admit(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        slug, player = str(kwargs.pop("slug")), request.user
        if visit := _spectator(request, slug):
            response = view(request, visit, *args, **kwargs)
        elif not isinstance(player, Player):
            return _sign_in_first(request)
        else:
            held = locked(slug) if request.method == "POST" else nullcontext(Sitting.of(slug))
            with held as sitting:
                visit = Visit.admit(sitting, player, request.GET.get("as", ""))
                response = view(request, visit, *args, **kwargs)
        response.headers.setdefault("Cache-Control", "private, no-store")
        return response

    return admit
