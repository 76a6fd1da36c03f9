"""Scripts, stylesheets and terrain go out as small as Brotli can make them.

That takes about a millisecond a kilobyte, so it is done only for what a browser may keep, and
only once. Everything else is left to the quick compression of the middleware above.
"""

from collections.abc import Callable
from functools import lru_cache

import brotli
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.cache import get_max_age, patch_vary_headers

Response = HttpResponse | StreamingHttpResponse

TYPES = ("text/css", "text/javascript", "image/svg+xml")
LARGEST = 128_000

_squeezed = lru_cache(maxsize=128)(brotli.compress)


def squeeze(get_response: Callable[[HttpRequest], Response]) -> Callable[[HttpRequest], Response]:
    def middleware(request: HttpRequest) -> Response:
        response = get_response(request)
        if _is_worth_it(response) and _takes_brotli(request):
            body = _squeezed(response.getvalue())
            if isinstance(response, StreamingHttpResponse):
                response.streaming_content = [body]
            else:
                response.content = body
            response["Content-Encoding"], response["Content-Length"] = "br", len(body)
            patch_vary_headers(response, ["Accept-Encoding"])
            if response.get("ETag", "").startswith('"'):
                response["ETag"] = f"W/{response['ETag']}"
        return response

    return middleware


def _is_worth_it(response: Response) -> bool:
    return (
        response.get("Content-Type", "").startswith(TYPES)
        and response.status_code == 200
        and bool(get_max_age(response))
        and int(response["Content-Length"]) <= LARGEST
    )


def _takes_brotli(request: HttpRequest) -> bool:
    accepted = request.headers.get("Accept-Encoding", "").split(",")
    return request.method == "GET" and "br" in map(str.strip, accepted)
