"""Every route, import, export, mail and command, on a small site and then on a large one."""

import gc
import re
from collections import defaultdict
from contextlib import suppress

from django.test import override_settings

from tests.benchmarks.tables import show
from tests.benchmarks.wide.bench import Bench, Refused
from tests.benchmarks.wide.calls import every_call
from tests.benchmarks.wide.chores import every_chore
from tests.benchmarks.wide.commands import every_command
from tests.benchmarks.wide.sites import LARGE, SMALL, Site
from tests.site.access.stage import Stage

GOAL = 10


@override_settings(EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend")
def measure(options):
    stage = Stage()
    bench = Bench(stage, options.clock)
    # Each holds, by name, a figure for each site.
    pages, posts, others, processes = (defaultdict(dict) for _ in range(4))
    asked, wanted = set(), re.compile(options.only).search
    for size in (each for each in (SMALL, LARGE) if options.site in (None, each.name)):
        site = Site(stage, size)
        # A server does not hold what building the site has left, so its collector is spared that.
        gc.collect()
        gc.freeze()
        for call in every_call(site):
            if not wanted(f"{call.method} {call.route}"):
                continue
            asked.add((call.method, call.route))
            with suppress(Refused):
                figure = bench.call(call)
                (pages if call.method == "get" else posts)[call.route, call.place][size] = figure
        for name, prepare in every_chore(site, bench):
            if wanted(name):
                others[name,][size] = bench.time(prepare, writes=True)
        for name, job in every_command(site).items():
            if not wanted(name):
                continue
            asked.add(("run", name))
            if job:
                processes[name,][size] = bench.time_process(job)
    tables = {"Page": pages, "POST": posts, "Job": others, "Command": processes}
    for heading, table in tables.items():
        _show(heading, _worst_places(table))
    timed = {"get": pages, "post": posts, "run": processes}
    missed = asked - {(how, name) for how, table in timed.items() for name, *_ in table}
    print("Refused or unknown, and so not timed:", ", ".join(map(" ".join, sorted(missed))), "\n")
    worst = _worst_places(pages)
    return {
        "wide_routes": len(worst),
        "wide_routes_over_goal": sum(_ratio(sites) > GOAL for sites in worst.values()),
        "wide_worst_vs_floor": max(map(_ratio, worst.values()), default=0),
    }


def _ratio(sites):
    return max(figure.ratio for figure in sites.values())


def _worst_places(table):
    """One row for each route, the slowest first."""
    worst = {}
    for key in sorted(table, key=lambda key: -_ratio(table[key])):
        worst.setdefault(key[0], key)
    return {", ".join(key): table[key] for key in worst.values()}


def _show(heading, table):
    def cells(figure):
        return [figure.ms, figure.ratio, figure.queries] if figure else [""] * 3

    show(
        [heading, "Small: ms", "× floor", "queries", "Large: ms", "× floor", "queries"],
        [[name, *cells(each.get(SMALL)), *cells(each.get(LARGE))] for name, each in table.items()],
    )
