"""`./run bench`: times as ratios to floors measured in the same run. See docs/speed.md."""

import argparse
import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager, redirect_stdout
from importlib import import_module
from io import StringIO
from itertools import takewhile

import django
from django.conf import settings
from django.db import connection

from tests.benchmarks.tables import show
from tests.drills.services import Site

# Modules of this package. Each has a `measure` that prints its table and returns its keys.
# The last fills the database, and runs only when it is named.
PARTS = ["engine", "site", "storage", "browser", "crowd", "rush", "wide"]
GOALS = {
    "engine_vs_peer": 0.5,
    "close_vs_floor": 15,
    "close_queries": 15,
    "late_vs_early": 1.3,
    "large_vs_typical": 4,
    "order_vs_floor": 3,
    "order_queries": 6,
    "page_vs_floor": 4,
    "page_queries": 5,
    "poll_vs_floor": 1.2,
    "first_visit_kb": 150,
    "rush_vs_floor": 15,
    "worker_mb": 150,
    "tap_ms": 100,
    # One frame dropped, at 60 a second.
    "pan_frame_ms": 34,
    "crowd_errors_postgresql": 0,
    "crowd_errors_sqlite": 0,
}


def read_options():
    parser = argparse.ArgumentParser("./run bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--sqlite", action="store_true", help="instead of PostgreSQL; no `rush`")
    parser.add_argument("--seeds", type=int, default=3, help="campaigns of each size in `site`")
    parser.add_argument("--campaigns", type=int, default=1_000, help="in `rush`, by tens")
    parser.add_argument("--players", type=int, default=300, help="in `crowd`")
    parser.add_argument(
        "--only",
        default="",
        metavar="REGEX",
        help="in `wide`, only the routes and jobs that match, as in 'get editor:|farewell'",
    )
    parser.add_argument("--site", choices=["small", "large"], help="in `wide`, only that one")
    parser.add_argument(
        "--cpu",
        dest="clock",
        action="store_const",
        const=time.process_time,
        default=time.perf_counter,
        help="for tuning on a busy machine: time `engine`, `site` and `wide` by CPU",
    )
    options = parser.parse_args()
    for unknown in set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown!r}")
    return options


@contextmanager
def database(options):
    """A scratch database: on SQLite, on DATABASE_URL's server, or on a PostgreSQL of its own."""
    with Site() as site:
        # Parts that need Redis start their own.
        os.environ.pop("REDIS_URL", None)
        if options.sqlite:
            os.environ.pop("DATABASE_URL", None)
        elif not os.environ.get("DATABASE_URL"):
            site.add_postgres()
            os.environ["DATABASE_URL"] = site.environment["DATABASE_URL"]
        os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
        django.setup()
        settings.ALLOWED_HOSTS.append("testserver")
        connection.settings_dict["CONN_MAX_AGE"] = None
        original = connection.settings_dict["NAME"]
        with redirect_stdout(StringIO()):
            connection.creation.create_test_db(verbosity=0, serialize=False)
        try:
            yield
        finally:
            connection.creation.destroy_test_db(original, verbosity=0)


def crowd_on_sqlite(options):
    """In another process, since Django is set up only once."""
    command = sys.executable, "-m", __package__, "--sqlite", "crowd", f"--players={options.players}"
    *tables, figures = subprocess.check_output(command, text=True).splitlines()
    print(*takewhile(lambda line: not line.startswith("| Key"), tables), sep="\n")
    return json.loads(figures)


def judged(key, figure):
    return f"`{key}`", str(figure), f"≤ {GOALS[key]}{'' if figure <= GOALS[key] else ', missed'}"


def main():
    options, figures = read_options(), {}
    with database(options):
        print(f"On {connection.display_name}, with {os.cpu_count()} cores.\n", flush=True)
        for part in options.parts or PARTS[:-1]:
            figures |= import_module(f"{__package__}.{part}").measure(options)
    if not (options.parts or options.sqlite):
        figures |= crowd_on_sqlite(options)
    if rows := [judged(key, figures[key]) for key in GOALS if key in figures]:
        show(["Key", "Measured", "Goal"], rows)
    print(json.dumps(figures))


main()
