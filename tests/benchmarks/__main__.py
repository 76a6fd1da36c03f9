"""`./run bench`: times as ratios to floors measured in the same run. See docs/speed.md."""

import json
import os

import django
from msgspec.structs import replace

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from django.conf import settings  # noqa: E402
from django.db import connection  # noqa: E402

from rules.briefings.hexes import hex_briefing  # noqa: E402
from tests.benchmarks.engine import race  # noqa: E402
from tests.benchmarks.site import PAGES, Campaign  # noqa: E402
from tests.benchmarks.timing import Stopwatch  # noqa: E402


def briefing(states, cantons, slots):
    generated = hex_briefing(states, "bench", cantons)
    return replace(generated, settings=replace(generated.settings, slots=slots, last_turn=500))


def measure(watch):
    race(watch, briefing(7, 200, 4), games=5)
    typical, large = Campaign(briefing(8, 600, 4)), Campaign(briefing(12, 2_400, 6))
    queries = typical.count_queries()
    for turn in range(2, 60):
        typical.play_turn(watch, "early" if turn <= 10 else "late" if turn >= 50 else "middle")
        if turn <= 7:
            large.play_turn(watch, "large")
    return queries


def figures(watch, queries):
    def over_floor(name, label="early"):
        return watch.ratio(f"{name} {label}", f"{'write ' if name == 'order' else ''}floor {label}")

    print(
        f"{connection.vendor:<12}"
        + "".join(f"{h:>20}" for h in ("early", "late", "large"))
        + "  queries"
    )
    for name in ("floor", "write floor", "close", "order", "poll", *PAGES):
        cells = (
            f"{watch.ms(f'{name} {x}'):8.1f} ms {over_floor(name, x):6.1f} ×"
            for x in ("early", "late", "large")
        )
        print(f"{name:<12}{''.join(cells)}{queries[name]:9}")
    ours, peers = (watch.ms(engine) * 1000 for engine in ("engine", "peer"))
    print(f"An order takes {ours:.0f} µs, and the peer's {peers:.0f} µs.")
    return {
        "engine_vs_peer": watch.ratio("engine", "peer"),
        "close_vs_floor": over_floor("close"),
        "close_queries": queries["close"],
        "late_vs_early": round(
            max(over_floor(x, "late") / over_floor(x) for x in ("close", "game")), 2
        ),
        "large_vs_typical": round(over_floor("close", "large") / over_floor("close"), 2),
        "order_vs_floor": over_floor("order"),
        "order_queries": queries["order"],
        "page_vs_floor": over_floor("game"),
        "page_queries": queries["game"],
        "poll_vs_floor": over_floor("poll"),
    }


def main():
    settings.ALLOWED_HOSTS.append("testserver")
    connection.settings_dict["CONN_MAX_AGE"] = None
    original = connection.settings_dict["NAME"]
    connection.creation.create_test_db(verbosity=0, serialize=False)
    try:
        watch = Stopwatch()
        print(json.dumps(figures(watch, measure(watch))))
    finally:
        connection.creation.destroy_test_db(original, verbosity=0)


main()
