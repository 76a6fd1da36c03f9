"""Making a request as a WSGI server does, and telling whether it did its work."""

from contextlib import contextmanager, nullcontext

from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection, transaction
from django.test import RequestFactory
from django.utils import timezone

from campaign_site.api.models import Token
from campaign_site.turns.models import Watch
from tests.benchmarks.timing import CSRF, ENCODINGS
from tests.benchmarks.wide.calls import FORM
from tests.benchmarks.wide.forms import fields_on
from tests.site.access.walking import ask, noting_writes


class Refused(Exception):
    """A request that did not do its route's work, and so is not worth timing."""


@contextmanager
def undone():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


class Asker:
    def __init__(self, stage):
        self.stage, self.site = stage, WSGIHandler()

    def request(self, call, body=(), handler=None):
        """A job that makes the request, reads the answer to its end, and returns it."""
        headers = {"Host": "127.0.0.1", "X-CSRFToken": CSRF, "Accept-Encoding": ENCODINGS}
        headers |= self.stage.headers[call.who] | ({"HX-Request": "true"} if call.htmx else {})
        headers["Cookie"] = f"{headers.get('Cookie', '')}; csrftoken={CSRF}"
        factory = RequestFactory(headers=headers)
        environ = getattr(factory, call.method)(call.address, *body).environ

        # As the test client does, this keeps it from closing a transaction's connection.
        for signal in (request_started, request_finished):
            (signal.disconnect if connection.in_atomic_block else signal.connect)(
                close_old_connections
            )

        def job():
            response = (handler or self.site)(environ, lambda *_: None)
            b"".join(response)
            response.close()
            assert response.status_code != 500, call.address
            if response.status_code != call.status:
                raise Refused(f"answered {response.status_code}")
            return response

        return job

    def body_of(self, call):
        if call.method == "get":
            return ()
        if call.kind != FORM:
            return call.body({})
        page = ask(self.stage, call.who, "get", call.address)
        return call.body(fields_on(page, call.address))

    def check(self, call, body, *, stands=False):
        """Makes the request once, and raises `Refused` unless it does its work."""
        # Or the API would reach its limit, and the health report find that no sweep has run.
        Token.objects.filter(calls__gt=0).update(calls=0)
        Watch.objects.update_or_create({"swept": timezone.now()}, pk=Watch.ONLY)
        with nullcontext() if stands or call.method == "get" else undone():
            with noting_writes() as wrote:
                response = self.request(call, body)()
            if call.proof:
                if not call.proof(response):
                    raise Refused("did not do what it should")
            elif call.method == "post" and not wrote:
                raise Refused("wrote nothing")
