"""Requests as a WSGI server makes them, and medians taken in turn with a floor."""

from collections import defaultdict
from statistics import median
from time import perf_counter
from urllib.parse import urlencode

from django.contrib.auth.backends import ModelBackend
from django.core.handlers.wsgi import WSGIHandler
from django.test import RequestFactory, override_settings

from campaign_site.players.sessions import Backend
from tests.benchmarks.floor import STOCK_MIDDLEWARE, STOCK_SESSIONS

CSRF = "a" * 32
ENCODINGS = "gzip, deflate, br, zstd"


class FloorHandler(WSGIHandler):
    def __init__(self):
        with override_settings(MIDDLEWARE=STOCK_MIDDLEWARE, SESSION_ENGINE=STOCK_SESSIONS):
            super().__init__()

    def get_response(self, request):
        request.urlconf = "tests.benchmarks.floor"
        # The session names the site's backend, which must here find its user as Django's does.
        ours, Backend.get_user = Backend.get_user, ModelBackend.get_user
        try:
            return super().get_response(request)
        finally:
            Backend.get_user = ours


def headers_for(person, *, htmx=False):
    return {
        "Host": "127.0.0.1",
        "Cookie": f"sessionid={person.client.cookies['sessionid'].value}; csrftoken={CSRF}",
        "X-CSRFToken": CSRF,
        "Accept-Encoding": ENCODINGS,
    } | ({"HX-Request": "true"} if htmx else {})


def request(handler, person, url, data=None, *, htmx=False):
    """A job that makes one request and checks that it succeeded. With `data`, it is a POST."""
    headers = headers_for(person, htmx=htmx)
    factory, form = RequestFactory(headers=headers), "application/x-www-form-urlencoded"
    environ = (factory.post(url, urlencode(data), form) if data else factory.get(url)).environ

    def job():
        response = handler(environ, lambda *_: None)
        response.close()
        assert response.status_code in (200, 204), (url, response.status_code)

    return job


class Stopwatch:
    def __init__(self, clock=perf_counter):
        self.clock = clock
        self.times = defaultdict(list)

    def time(self, name, job):
        began = self.clock()
        result = job()
        self.times[name].append(self.clock() - began)
        return result

    def ms(self, name):
        return median(self.times[name]) * 1000

    def ratio(self, name, floor):
        return round(self.ms(name) / self.ms(floor), 2)
