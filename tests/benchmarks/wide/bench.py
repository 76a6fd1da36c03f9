"""Timing one job in turn with the floor, and counting its queries."""

from contextlib import contextmanager, nullcontext
from functools import partial
from time import perf_counter
from typing import NamedTuple

from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections, connection, transaction
from django.test import RequestFactory
from django.utils import timezone

from campaign_site.api.models import Token
from campaign_site.turns.models import Watch
from tests.benchmarks.timing import CSRF, ENCODINGS, FloorHandler, Stopwatch
from tests.benchmarks.wide.forms import filled
from tests.site.queries import APART

# After a first run that is not counted, a job is run this often.
ROUNDS = 3


class Figure(NamedTuple):
    ms: float
    ratio: float
    queries: int | str = ""


class Refused(Exception):
    """A request that did not do its route's work, and so is not worth timing."""


@contextmanager
def undone():
    """As the test client does, this keeps a request from closing the transaction's connection."""
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    try:
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
    finally:
        for signal in (request_started, request_finished):
            signal.connect(close_old_connections)


class Bench:
    def __init__(self, stage, clock=perf_counter):
        self.stage, self.site, self.floor_site = stage, WSGIHandler(), FloorHandler()
        self.row = stage.open.seat("france").state_id
        self.clock = clock

    def request(self, who, method, address, body=(), handler=None):
        """A job that makes the request, and reads the answer to its end."""
        headers = {"Host": "127.0.0.1", "X-CSRFToken": CSRF, "Accept-Encoding": ENCODINGS}
        headers |= self.stage.headers[who]
        headers["Cookie"] += f"; csrftoken={CSRF}"
        environ = getattr(RequestFactory(headers=headers), method)(address, *body).environ

        def job():
            response = (handler or self.site)(environ, lambda *_: None)
            b"".join(response)
            response.close()
            assert response.status_code != 500, address
            if response.status_code >= 400:
                raise Refused

        return job

    def call(self, call):
        # Or the API would reach its limit, and the health report find that no sweep has run.
        Token.objects.update(calls=0)
        Watch.objects.update_or_create({"swept": timezone.now()}, pk=Watch.ONLY)
        body, posts = call.body and filled(self.stage, call), call.method == "post"
        prepare = partial(self.request, call.who, call.method, call.address, body)
        return self.time(prepare, writes=posts, must_write=posts)

    def time(self, prepare, *, writes=False, must_write=False):
        """`prepare` returns the job. What a job writes is undone, as is what its floor writes."""
        watch, statements = Stopwatch(self.clock), []
        floor = ("post", f"/write/{self.row}/") if writes else ("get", f"/read/{self.row}/")

        def note(execute, sql, *rest):
            statements.append(sql)
            return execute(sql, *rest)

        for name in ["first", *["again"] * ROUNDS]:
            statements.clear()
            with undone() if writes else nullcontext():
                watch.time("floor", self.request("owner", *floor, handler=self.floor_site))
                job = prepare()
                with connection.execute_wrapper(note):
                    watch.time(name, job)
            if must_write and all(
                sql.startswith("SELECT") or APART.match(sql) for sql in statements
            ):
                raise Refused
        queries = sum(not APART.match(sql) for sql in statements)
        return Figure(watch.ms("again"), watch.ratio("again", "floor"), queries)

    def time_process(self, job):
        watch = Stopwatch()
        for _ in range(15):
            floor = self.request("owner", "get", f"/read/{self.row}/", handler=self.floor_site)
            watch.time("floor", floor)
        watch.time("process", job)
        return Figure(watch.ms("process"), watch.ratio("process", "floor"))
