"""Plays campaigns on both sizes of site while their processes are killed. See docs/promises.md."""

import argparse
import json
import signal
import sys
from collections import Counter
from multiprocessing import get_context

from tests.drills import faults as f
from tests.drills.stage import Plan, perform

MUST_BE_NONE = ("double_turns", "lost_orders", "lost_notices", "stuck_campaigns")
LONGEST_SECONDS = 900

FULL = [
    Plan(
        is_embedded=False,
        campaigns=200,
        turn_seconds=40,
        fault_seconds=170,
        faults={
            "worker1": [f.kill_mid_closing] * 9,
            "worker2": [f.kill_mid_closing] * 9,
            "redis": [f.wipe, f.kill, f.wipe, f.freeze] * 7,
            "postgres": [f.restart_postgres, f.crash_postgres] * 4,
            "mail": [f.stop] * 18,
            "beat1": [f.kill] * 2,
            "beat2": [f.kill],
            "web": [f.kill, f.keep_down, f.kill],
        },
    ),
    Plan(
        is_embedded=True,
        campaigns=20,
        turn_seconds=15,
        fault_seconds=170,
        faults={
            "server": [*[f.kill] * 4, f.keep_down, *[f.kill] * 3, f.sleep_like_a_laptop] * 2,
            "mail": [f.stop] * 6,
        },
    ),
]
SHORT = [
    Plan(
        is_embedded=False,
        campaigns=12,
        turn_seconds=4,
        fault_seconds=12,
        faults={
            "redis": [f.wipe, f.freeze, f.kill],
            "worker1": [f.kill_mid_closing],
            "worker2": [f.kill_mid_closing],
            "mail": [f.stop],
            "postgres": [f.crash_postgres],
        },
    ),
    Plan(
        is_embedded=True,
        campaigns=4,
        turn_seconds=4,
        fault_seconds=12,
        faults={"server": [f.kill, f.keep_down], "mail": [f.stop]},
    ),
]


def _give_up(number, _):
    """Unwinds, so that every process is ended. A second signal must not cut that short."""
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM):
        signal.signal(each, lambda *_: None)
    sys.exit(f"The drill was stopped: {signal.strsignal(number)}.")


def _heed_signals():
    for each in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM):
        signal.signal(each, _give_up)


def _stage(plan, results):
    _heed_signals()
    signal.alarm(LONGEST_SECONDS)
    results.put(perform(plan))


def main():
    parser = argparse.ArgumentParser(prog="./run drill", description=__doc__)
    parser.add_argument("--short", action="store_true", help="a few campaigns and faults, for CI")
    plans = SHORT if parser.parse_args().short else FULL
    _heed_signals()
    context = get_context("fork")
    results = context.SimpleQueue()
    stages = [context.Process(target=_stage, args=(plan, results)) for plan in plans]
    try:
        for stage in stages:
            stage.start()
        for stage in stages:
            stage.join()
    finally:
        for stage in context.active_children():
            stage.terminate()
            stage.join()
    if any(stage.exitcode for stage in stages):
        sys.exit("The drill broke down before it had its figures.")
    figures = Counter()
    for _ in stages:
        figures.update(results.get())
    print(json.dumps(figures))
    sys.exit(any(figures[name] for name in MUST_BE_NONE))


if __name__ == "__main__":
    main()
