"""Every route, import, export, mail and command, on a small site and then on a large one."""

import gc
import re
from collections import Counter, defaultdict

from django.conf import global_settings
from django.test import override_settings

from tests.benchmarks.tables import show
from tests.benchmarks.wide.asking import Asker
from tests.benchmarks.wide.bench import GOAL, Bench
from tests.benchmarks.wide.calls import Chore
from tests.benchmarks.wide.census import Census
from tests.benchmarks.wide.commands import every_command
from tests.benchmarks.wide.sites import LARGE, SMALL, Site
from tests.site.access.stage import Stage

HEADINGS = "Page", "Page, first after a step", "POST", "Job", "Command"


@override_settings(
    EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend",
    PASSWORD_HASHERS=global_settings.PASSWORD_HASHERS,
)
def measure(options):
    asker, wanted = Asker(Stage()), re.compile(options.only).search
    bench, census = Bench(asker, options.clock), Census(asker, wanted)
    # Each holds, by name and place, a figure for each site.
    tables = {heading: defaultdict(dict) for heading in HEADINGS}
    unknown = {}
    for size in (each for each in (SMALL, LARGE) if options.site in (None, each.name)):
        site = Site(asker.stage, size)
        for job, body in census.work(site):
            # A server does not hold what all the earlier jobs have left, so its collector is
            # spared that.
            gc.collect()
            gc.freeze()
            if isinstance(job, Chore):
                tables["Job"][job.name, job.place][size] = bench.time(job.prepare, writes=True)
            else:
                for heading, figure in bench.figures(job, body):
                    tables[heading][job.route, job.place][size] = figure
        # Before the commands, the last of which restores a backup.
        rest = census.rest()
        for name, job in every_command(site).items():
            if wanted(name) and job:
                tables["Command"][name, ""][size] = bench.time_process(job)
            elif wanted(name):
                unknown[name] = ""
    worst = {heading: _worst_places(table) for heading, table in tables.items()}
    for heading, table in worst.items():
        _show(heading, _rows(tables[heading]) if options.only or heading == "Job" else table)
    untimed = _account_for(rest | unknown | dict.fromkeys(census.refused, ""))
    pages, firsts, posts, *_ = (list(map(_ratio, table.values())) for table in worst.values())
    return {
        "wide_routes": len(pages),
        "wide_routes_over_goal": sum(ratio > GOAL for ratio in pages),
        "wide_worst_vs_floor": max(pages, default=0),
        "wide_first_looks_over_goal": sum(ratio > GOAL for ratio in firsts),
        "wide_posts": len(posts),
        "wide_posts_over_goal": sum(ratio > GOAL for ratio in posts),
        "wide_untimed": len(untimed),
    }


def _account_for(rest):
    for reason, number in Counter(filter(None, rest.values())).items():
        print(f"Counted apart, as {reason}: {number}.")
    untimed = sorted(name for name, reason in rest.items() if not reason)
    print("Not timed:", ", ".join(untimed) or "nothing", "\n")
    return untimed


def _ratio(sites):
    return max(figure.ratio for figure in sites.values())


def _rows(table):
    """The slowest first."""
    return dict(sorted(table.items(), key=lambda row: -_ratio(row[1])))


def _worst_places(table):
    """One row for each route."""
    worst = {}
    for key in _rows(table):
        worst.setdefault(key[0], key)
    return {key: table[key] for key in worst.values()}


def _show(heading, table):
    def row(key, sites):
        cells = (cell for size in (SMALL, LARGE) for cell in sites.get(size, [""] * 3))
        return [", ".join(filter(None, key)), *cells]

    if table:
        headings = [heading, "Small: ms", "× floor", "queries", "Large: ms", "× floor", "queries"]
        show(headings, [row(*each) for each in table.items()])
