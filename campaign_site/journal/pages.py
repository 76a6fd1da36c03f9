"""The way into every view of one campaign."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers

from campaign_site.journal.sitting import Sitting, locked
from campaign_site.journal.visits import Visit
from campaign_site.players.models import Player

P = ParamSpec("P")


def campaign_page(
    view: Callable[Concatenate[HttpRequest, Visit, P], HttpResponseBase],
) -> Callable[..., HttpResponseBase]:
    """Turns the URL's slug into a `Visit`. A POST runs whole under the campaign's lock."""

    @wraps(view)
    def admit(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        slug, player = str(kwargs.pop("slug")), request.user
        if not isinstance(player, Player):
            if request.headers.get("HX-Request"):
                return HttpResponse(status=401)
            return redirect_to_login(request.get_full_path())
        proxy_for = request.GET.get("as", "")
        with locked(slug) if request.method == "POST" else nullcontext(Sitting.of(slug)) as sitting:
            response = view(request, Visit.admit(sitting, player, proxy_for), *args, **kwargs)
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

    return admit
