from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget

from campaign_site.campaigns.refusals import RefusedError, StaleError


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal plainly. By now any transaction it was raised in has been rolled back."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, RefusedError):
            return None
        match = request.resolver_match
        context = {
            "refusal": str(error),
            "stale": isinstance(error, StaleError),
            "slug": match.kwargs.get("slug") if match else None,
        }
        if not request.headers.get("HX-Request"):
            return render(request, "refused.html", context, status=error.status)
        response = render(request, "refused.html#toast", context, status=error.status)
        return reswap(retarget(response, "#toasts"), "innerHTML")
