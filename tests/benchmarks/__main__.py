"""`./run bench`: times as ratios to floors measured in the same run. See docs/speed.md."""

import argparse
import json
import os
import time
from importlib import import_module

import django

# Modules of this package. Each has a `measure` that prints its table and returns its keys.
# The last fills the database, and runs only when it is named.
PARTS = ["engine", "site", "browser", "crowd", "rush", "wide"]


def read_options():
    parser = argparse.ArgumentParser("./run bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of: {', '.join(PARTS)}")
    parser.add_argument("--seeds", type=int, default=3, help="campaigns of each size in `site`")
    parser.add_argument("--campaigns", type=int, default=1_000, help="in `rush`, by tens")
    parser.add_argument("--players", type=int, default=300, help="in `crowd`")
    parser.add_argument(
        "--cpu",
        dest="clock",
        action="store_const",
        const=time.process_time,
        default=time.perf_counter,
        help="for tuning on a busy machine: time `engine` and `site` by this process's CPU",
    )
    options = parser.parse_args()
    for unknown in set(options.parts) - set(PARTS):
        parser.error(f"there is no part {unknown!r}")
    return options


def main():
    options = read_options()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from django.conf import settings
    from django.db import connection

    settings.ALLOWED_HOSTS.append("testserver")
    connection.settings_dict["CONN_MAX_AGE"] = None
    original = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        print(f"On {connection.display_name}, with {os.cpu_count()} cores.\n")
        figures = {}
        for part in options.parts or PARTS[:-1]:
            figures |= import_module(f"tests.benchmarks.{part}").measure(options)
        print(json.dumps(figures))
    finally:
        connection.creation.destroy_test_db(original, verbosity=0)


main()
