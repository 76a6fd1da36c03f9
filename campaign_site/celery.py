"""Celery only wakes things: what is due is always read from the database."""

import logging
import os
from typing import Any
from zlib import crc32

from celery import Celery, Task, signals
from django.conf import settings
from django.db import connection

from campaign_site.health.environment import refuse
from campaign_site.health.logs import hide_secrets
from campaign_site.installation import COMMAND

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "campaign_site.settings")


def lock_of(task: str) -> int:
    """The key of the PostgreSQL advisory lock that a periodic task holds while it runs."""
    return crc32(task.encode())


class OneAtATime(Task):  # type: ignore[type-arg]
    """Beat asks for a periodic task whether or not its last run has ended. Unchecked, a slow mail
    server would soon have every worker waiting on it, and no turn would close."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if self.request.called_directly or self.name not in settings.PERIODIC_TASKS:
            return self.run(*args, **kwargs)
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_try_advisory_lock(%s)", [lock_of(self.name)])
                [is_ours] = cursor.fetchone()
            return self.run(*args, **kwargs) if is_ours else None
        finally:
            # The lock ends with the session, as it does if the worker is killed.
            connection.close()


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


@signals.after_setup_logger.connect
def keep_secrets(logger: logging.Logger, **_: Any) -> None:
    """Celery puts its own handlers in place of the site's."""
    for handler in logger.handlers:
        handler.addFilter(hide_secrets)
