"""What runs by the clock: on Celery with REDIS_URL, and on threads of the site without."""

import os
import ssl

from campaign_site.health.environment import given, number

REDIS_URL = given("REDIS_URL")
SWEEP_SECONDS = number("REGENCY_SWEEP_SECONDS")
PATIENCE_SECONDS = number("REGENCY_PATIENCE_SECONDS")
CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_DEFAULT_QUEUE = given("REGENCY_QUEUE") or "regency"
CELERY_TASK_IGNORE_RESULT = True
# A lost wake-up costs one sweep, so a request never waits long for the broker.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
# Tasks to a database connection. Left to itself, Celery would open one for each.
CELERY_DB_REUSE_MAX = 1_000
# Without these, a publish to a Redis that has vanished waits for ever.
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 5, "socket_connect_timeout": 5}
# A worker can crash if it uses a channel left over from before Redis restarted. These two keep
# using one, and the sweep needs neither.
CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
if REDIS_URL.startswith("rediss:") and "ssl_" not in REDIS_URL:
    # Left to itself, Celery would accept any certificate.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED}
# The default keeps a file, which two beats cannot share and a kill can corrupt.
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
# Run by beat, or else each on a thread of the embedded site.
PERIODIC_TASKS = [
    "campaign_site.turns.tasks.sweep",
    "campaign_site.notices.tasks.deliver",
    "campaign_site.heralds.tasks.plan_reminders",
    "campaign_site.heralds.tasks.post_news",
]
# Each periodic task takes one process at most, so some are always left for closings.
CELERY_WORKER_CONCURRENCY = max(os.cpu_count() or 1, len(PERIODIC_TASKS))
CELERY_BEAT_SCHEDULE = {
    task: {"task": task, "schedule": SWEEP_SECONDS, "options": {"expires": 60}}
    for task in PERIODIC_TASKS
}
