"""Timing one job in turn with the floor, and counting its queries."""

from contextlib import nullcontext
from functools import partial
from time import perf_counter
from typing import NamedTuple

from django.core.cache import caches
from django.db import connection

from campaign_site.calendars import feeds
from campaign_site.journal import keeping
from rules.contests.zones import book
from rules.forecast import luck, meetings
from tests.benchmarks.timing import FloorHandler, Stopwatch
from tests.benchmarks.wide.asking import undone
from tests.benchmarks.wide.calls import FORM, Call
from tests.site.queries import APART

GOAL = 10
# After a first run that is not counted, a job is run at least this often.
ROUNDS = 3
# One that may be near the goal or over it goes on, to this many runs or for this many seconds.
NEAR, MOST_ROUNDS, PATIENCE = 6, 15, 0.25
# What a process keeps that the next step may outdate: views, battles' odds and deadlines.
OF_A_STEP = keeping._shelf, luck.falls, meetings.meetings, book.nearest, feeds._deadline


class Figure(NamedTuple):
    ms: float
    ratio: float
    queries: int | str = ""


def _hits():
    return sum(each.cache_info().hits for each in OF_A_STEP)


def _forget_the_step():
    for each in OF_A_STEP:
        each.cache_clear()


def _is_enough(watch):
    times = watch.times["job"]
    if len(times) < ROUNDS:
        return False
    return watch.ratio("job", "floor") < NEAR or len(times) >= MOST_ROUNDS or sum(times) > PATIENCE


class Bench:
    def __init__(self, asker, clock=perf_counter):
        self.asker, self.clock, self.floor_site = asker, clock, FloorHandler()
        self.row = asker.stage.open.seat("france").state_id

    def _floor(self, *, writes):
        method, view, body = ("post", "write", ("", FORM)) if writes else ("get", "read", ())
        call = Call(method, "floor", f"/{view}/{self.row}/")
        return self.asker.request(call, body, self.floor_site)

    def figures(self, call, body):
        """By the heading of each table that the request belongs in."""

        def afresh(forget):
            forget()
            return self.asker.request(call, body)

        if call.method == "post":
            # No two changes of a briefing leave the same one, so its review is never at hand.
            forget = (lambda: None) if call.proof else caches["reviews"].clear
            yield "POST", self.time(partial(afresh, forget), writes=True)
            return
        hits = _hits()
        yield "Page", self.time(partial(self.asker.request, call, body))
        if _hits() > hits:
            yield "Page, first after a step", self.time(partial(afresh, _forget_the_step))

    def time(self, prepare, *, writes=False):
        """`prepare` returns the job. What a job writes is undone, as is what its floor writes."""
        watch, statements = Stopwatch(self.clock), []

        def note(execute, sql, *rest):
            statements.append(sql)
            return execute(sql, *rest)

        while not _is_enough(watch):
            statements.clear()
            with undone() if writes else nullcontext():
                # A heavy job leaves the next floor slow, which would flatter its own ratio.
                self._floor(writes=writes)()
                watch.time("floor", self._floor(writes=writes))
                job = prepare()
                with connection.execute_wrapper(note):
                    watch.time("job", job)
        queries = sum(not APART.match(sql) for sql in statements)
        return Figure(watch.ms("job"), watch.ratio("job", "floor"), queries)

    def time_process(self, job):
        watch = Stopwatch()
        for _ in range(15):
            watch.time("floor", self._floor(writes=False))
        watch.time("process", job)
        return Figure(watch.ms("process"), watch.ratio("process", "floor"))
