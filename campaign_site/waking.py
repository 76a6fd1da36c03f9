"""Wakes a task once a transaction commits: through Redis, or on the embedded site's threads."""

import logging
import time
from collections import defaultdict
from collections.abc import Callable
from threading import Event, Thread
from typing import Any

from celery import Task
from django.conf import settings
from django.db import close_old_connections, connections, transaction

logger = logging.getLogger(__name__)

_bells: defaultdict[str, Event] = defaultdict(Event)
_published: dict[str, float] = {}
# After a failure Redis is left alone until then, so that few requests wait for its timeout.
_shunned_until = 0.0
SHUN_SECONDS = 10


def wake(task: "Task[[], Any]", spacing: float = 0) -> None:
    """Runs a periodic task soon. If this is lost, its next beat does the same work.

    So it does if this process asked Redis for it less than `spacing` seconds ago.
    """
    if settings.REDIS_URL:
        transaction.on_commit(lambda: _publish(task, spacing))
    else:
        transaction.on_commit(_bells[task.name].set)


def _publish(task: "Task[[], Any]", spacing: float) -> None:
    global _shunned_until
    if time.monotonic() < max(_shunned_until, _published.get(task.name, -spacing) + spacing):
        return
    _published[task.name] = time.monotonic()
    try:
        task.apply_async(expires=settings.PATIENCE_SECONDS)
    except Exception as error:
        _shunned_until = time.monotonic() + SHUN_SECONDS
        logger.warning("Redis cannot be reached, so work waits for the next beat: %s", error)


class Ticker(Thread):
    """Repeats one job: the embedded site's beat and worker for it."""

    def __init__(self, job: Callable[[], object]) -> None:
        super().__init__(name=job.name if isinstance(job, Task) else job.__name__, daemon=True)
        self._job = job
        self._bell = _bells[self.name]
        self._stopping = False

    def run(self) -> None:
        while not self._stopping:
            self._bell.clear()
            try:
                close_old_connections()
                self._job()
            except Exception:
                logger.exception("%s failed", self.name)
            self._bell.wait(settings.SWEEP_SECONDS)
        connections.close_all()

    def stop(self) -> None:
        self._stopping = True
        while self.is_alive():
            self._bell.set()
            self.join(0.05)
