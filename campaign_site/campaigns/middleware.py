from django.http import HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.http.response import HttpResponseBase
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import reswap, retarget

from campaign_site.campaigns.gate import check_request
from campaign_site.campaigns.refusals import RefusedError, StaleError


class RefusalMiddleware(MiddlewareMixin):
    """Shows a refusal plainly. By now any transaction it was raised in has been rolled back."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        """Runs before the CSRF check, which is the first to read a form."""
        try:
            check_request(request)
        except RefusedError as error:
            return self.process_exception(request, error)
        return None

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # Django's own answer to the wrong method is a blank page.
        if isinstance(response, HttpResponseNotAllowed):
            response.content = render_to_string("405.html", request=request)
        # Nothing is kept in a cache unless its view says how.
        if "Cache-Control" not in response:
            add_never_cache_headers(response)
        return response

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
