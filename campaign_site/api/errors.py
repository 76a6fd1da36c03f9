"""Every failure under /api/ has one shape, whether a route or Django itself turned it away."""

from http import HTTPStatus

from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin
from msgspec import Struct
from ninja import NinjaAPI
from ninja.errors import HttpError, Throttled, ValidationError

from campaign_site.api.models import Token
from campaign_site.campaigns.refusals import RefusedError
from rules.codec import encode

JSON = "application/json"
# By status: the code, and what to say where nothing more exact is known.
FAULTS = {
    400: ("bad_request", "That request cannot be read."),
    401: ("unauthorised", "Send a live token as 'Authorization: Bearer TOKEN'."),
    403: ("forbidden", "That is not yours to do."),
    404: ("not_found", "There is no such thing, or you have no part in it."),
    405: ("wrong_method", "This route does not take that method."),
    409: ("stale", "That turn has closed."),
    413: ("too_large", "That request is too large."),
    422: ("refused", "That was refused."),
    429: ("too_often", f"A token may make {Token.CALLS_A_MINUTE} calls a minute."),
    500: ("fault", "The site failed, and has logged why."),
}
NO_ROUTE = "There is no such route. /api/openapi.json lists them, and none ends in a slash."


class Failure(Struct):
    """`error` is a code for programs, and `message` a sentence for people."""

    error: str
    message: str


def failure(status: int, message: str = "") -> HttpResponse:
    code, usual = FAULTS.get(status, FAULTS[500])
    response = HttpResponse(encode(Failure(code, message or usual)), JSON, status)
    if status == HTTPStatus.UNAUTHORIZED:
        response["WWW-Authenticate"] = "Bearer"
    return response


def word_failures(api: NinjaAPI) -> None:
    @api.exception_handler(RefusedError)
    def refused(request: HttpRequest, error: RefusedError) -> HttpResponse:
        return failure(error.status, str(error))

    @api.exception_handler(HttpError)
    def turned_away(request: HttpRequest, error: HttpError) -> HttpResponse:
        response = failure(error.status_code)
        if isinstance(error, Throttled):
            response["Retry-After"] = str(error.wait)
        return response

    @api.exception_handler(ValidationError)
    def misspelt(request: HttpRequest, error: ValidationError) -> HttpResponse:
        faults = (f"{each['loc'][-1]}: {each['msg']}." for each in error.errors)
        return failure(HTTPStatus.BAD_REQUEST, " ".join(faults))

    @api.exception_handler(Http404)
    def missing(request: HttpRequest, error: Http404) -> HttpResponse:
        return failure(HTTPStatus.NOT_FOUND)


class FailureMiddleware(MiddlewareMixin):
    """Replaces Django's own error pages, and keeps every answer out of caches."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not request.path_info.startswith("/api/"):
            return response
        if response.status_code >= HTTPStatus.BAD_REQUEST and response["Content-Type"] != JSON:
            said = NO_ROUTE if response.status_code == HTTPStatus.NOT_FOUND else ""
            allowed, response = response.get("Allow"), failure(response.status_code, said)
            if allowed:
                response["Allow"] = allowed
        add_never_cache_headers(response)
        return response
