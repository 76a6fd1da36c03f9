"""Celery only wakes things: what is due is always read from the database."""

import logging
import os
from typing import Any
from zlib import crc32

from celery import Celery, Task, signals
from django.conf import settings
from django.db import close_old_connections, connection

from campaign_site.health.environment import refuse
from campaign_site.health.logs import hide_secrets
from campaign_site.installation import COMMAND

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign_site.settings")
# Django's checks would load every page's code, 25 MB of it, into processes that serve none.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")


def lock_of(task: str) -> int:
    """The key of the PostgreSQL advisory lock that a periodic task holds while it runs."""
    return crc32(task.encode())


class OneAtATime(Task):  # type: ignore[type-arg]
    """Beat asks for a periodic task whether or not its last run has ended. Unchecked, a slow mail
    server would soon have every worker waiting on it, and no turn would close."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.request.called_directly or self.name not in settings.PERIODIC_TASKS:
            return self.run(*args, **kwargs)
        # If the worker is killed, the lock ends with its session.
        if not self._ask("SELECT pg_try_advisory_lock(%s)"):
            return None
        try:
            return self.run(*args, **kwargs)
        finally:
            self._ask("SELECT pg_advisory_unlock(%s)")

    def _ask(self, query: str) -> bool:
        with connection.cursor() as cursor:
            cursor.execute(query, [lock_of(self.name)])
            return bool(cursor.fetchone()[0])


app = Celery("regency", task_cls=OneAtATime)
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()


@signals.celeryd_init.connect
@signals.beat_init.connect
def insist_on_redis(**_: Any) -> None:
    if not settings.REDIS_URL:
        refuse(f"Celery needs REDIS_URL and DATABASE_URL. Without them, {COMMAND} does its work.")


@signals.worker_init.connect
def keep_apart(sender: Any, **_: Any) -> None:
    """Workers have nothing to tell each other, and one that gossips can crash when Redis dies."""
    sender.options.update(without_gossip=True, without_mingle=True, without_heartbeat=True)


@signals.task_prerun.connect
def check_connection(task: "Task[..., Any]", **_: Any) -> None:
    """A worker keeps its connection, and as before a request, drops one that is old or broken."""
    if not task.request.is_eager:
        close_old_connections()


@signals.after_setup_logger.connect
def keep_secrets(logger: logging.Logger, **_: Any) -> None:
    """Celery puts its own handlers in place of the site's."""
    for handler in logger.handlers:
        handler.addFilter(hide_secrets)
