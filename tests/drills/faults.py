"""What the drill does to each process. Each fault ends with the process running again."""

import signal
import time
from contextlib import suppress

import psycopg
import redis

from tests.drills.processes import wait_for
from tests.drills.services import PATIENCE

# Of a worker's work, only a closing locks a campaign's row and then writes to the journal.
IS_CLOSING = """
    SELECT 1 FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE application_name = %s AND relation = 'journal_step'::regclass
    AND mode = 'RowExclusiveLock'
"""


def _restart(service, after, number=None):
    wait_for(service.is_up)
    service.kill(number)
    time.sleep(after)
    service.start()
    wait_for(service.is_up)


def kill(site, name):
    _restart(site.services[name], 0.5)
    return "killed"


def keep_down(site, name):
    _restart(site.services[name], PATIENCE)
    return "kept down"


def kill_mid_closing(site, name):
    """If it closes no turn for some seconds, it is killed at whatever it is doing."""
    worker, until, caught = site.services[name], time.monotonic() + 10, False
    with suppress(psycopg.OperationalError), site.connect() as database:
        while not caught and time.monotonic() < until:
            time.sleep(0.005)
            if database.execute(IS_CLOSING, [name]).fetchone():
                # Held still, to be sure that it has not committed meanwhile.
                worker.signal(signal.SIGSTOP)
                if not (caught := database.execute(IS_CLOSING, [name]).fetchone()):
                    worker.signal(signal.SIGCONT)
    _restart(worker, 0)
    return "killed mid-closing" if caught else "killed"


def freeze(site, name):
    site.services[name].signal(signal.SIGSTOP)
    time.sleep(3)
    site.services[name].signal(signal.SIGCONT)
    return "frozen"


def sleep_like_a_laptop(site, name):
    site.services[name].signal(signal.SIGSTOP)
    time.sleep(PATIENCE + 1)
    site.services[name].signal(signal.SIGCONT)
    return "put to sleep"


def wipe(site, name):
    with redis.Redis.from_url(site.environment["REDIS_URL"]) as broker:
        broker.flushall()
    return "wiped"


def restart_postgres(site, name):
    _restart(site.services[name], 0, signal.SIGINT)
    wait_for(lambda: site.ask("SELECT 1"))
    return "restarted"


def crash_postgres(site, name):
    _restart(site.services[name], 0)
    wait_for(lambda: site.ask("SELECT 1"))
    return "crashed"


def stop(site, name):
    _restart(site.services[name], 2, signal.SIGTERM)
    return "stopped"
