"""Wakes a task once a transaction commits: through Redis, or on the embedded site's threads."""

import logging
from collections import defaultdict
from threading import Event, Thread
from typing import Any

from celery import Task
from django.conf import settings
from django.db import close_old_connections, connections, transaction

logger = logging.getLogger(__name__)

_bells: defaultdict[str, Event] = defaultdict(Event)


def wake(task: "Task[[], Any]") -> None:
    """Runs a periodic task soon. If this is lost, its next beat does the same work."""
    if settings.REDIS_URL:
        # Django's robust mode logs the callback's name, so it must be a plain function.
        transaction.on_commit(lambda: task.delay(), robust=True)
    else:
        transaction.on_commit(_bells[task.name].set)


class Ticker(Thread):
    """The embedded site's beat and worker for one task."""

    def __init__(self, task: "Task[[], Any]") -> None:
        super().__init__(name=task.name, daemon=True)
        self._task = task
        self._bell = _bells[task.name]
        self._stopping = False

    def run(self) -> None:
        while not self._stopping:
            self._bell.clear()
            try:
                close_old_connections()
                self._task()
            except Exception:
                logger.exception("%s failed", self._task.name)
            self._bell.wait(settings.SWEEP_SECONDS)
        connections.close_all()

    def stop(self) -> None:
        self._stopping = True
        while self.is_alive():
            self._bell.set()
            self.join(0.05)
