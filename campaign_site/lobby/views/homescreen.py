"""The service worker and its offline page. Made without the request, they hold nothing private."""

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Not a static file: its address must be at the root, and the same in every edition."""
    return HttpResponse(render_to_string("homescreen/worker.js"), "text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_to_string("homescreen/offline.html"))
