"""Hundreds of players at their screens through one deadline, over HTTP.

On PostgreSQL they use gunicorn, beat and a worker, and on SQLite the one-process site.
"""

import html
import re
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from http.client import HTTPConnection, HTTPException
from random import Random
from statistics import median, quantiles
from urllib.parse import urlencode

import zstandard
from django.db import connection
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign_site.journal.models import Step, Turn
from campaign_site.states.models import Seat
from rules.codec import decode_step, encode
from tests.benchmarks import servers
from tests.benchmarks.campaigns import RandomTable
from tests.benchmarks.copies import copies_of
from tests.benchmarks.tables import show
from tests.benchmarks.timing import headers_for

TURN = 5
# Every player opens the game, gives all orders and, by the toss of a coin, presses Ready in this
# many seconds. Some are at it until the deadline.
SECONDS = 30
PATIENCE = 60
PULSE = re.compile(r'class="pulse"[^>]*hx-get="([^"]+)"\s+hx-trigger="every (\d+)(m?)s')


class Player:
    """One browser, which keeps its connection open and asks for news as its page says."""

    def __init__(self, port, seat, orders):
        client = Client()
        client.force_login(seat.player)
        self.client, self.seat, self.orders = client, seat, orders
        self.web = HTTPConnection("127.0.0.1", port, timeout=PATIENCE)
        self.random = Random(seat.pk)
        self.pulse = self.next_poll = self.report = None
        self.times, self.errors, self.saved, self.late = defaultdict(list), [], {}, 0

    def url(self, name):
        return reverse(f"play:{name}", args=[self.seat.campaign.slug])

    def play(self, deadline):
        first, *moments, last = sorted(
            deadline - SECONDS * self.random.random() for _ in range(len(self.orders) + 2)
        )
        self.idle(first)
        page = self.ask("Open a page", self.url("game"))
        hidden = dict(re.findall(r'name="(turn|treaties)" value="([^"]*)"', page))
        for slot, (moment, order) in enumerate(zip(moments, self.orders, strict=True), 1):
            self.idle(moment)
            form = hidden | {"slot": slot, "order": encode(order).decode()}
            if self.ask("Save an order", self.url("give"), form):
                self.saved[slot] = order
        self.idle(last)
        if self.random.random() < 0.5:
            self.ask("Press Ready", self.url("ready"), hidden | {"ready": 1})
        self.idle(deadline + PATIENCE)
        if self.report:
            self.times["Hear of the new turn"].append(time.monotonic() - deadline)
            self.ask("Open a page", self.report)
            time.sleep(self.random.uniform(1, 5))
            self.ask("Open a page", self.url("game"))
        self.web.close()

    def idle(self, until):
        while self.pulse and self.next_poll < until and not self.report:
            time.sleep(max(0, self.next_poll - time.monotonic()))
            self.ask("Ask for news", self.pulse)
            self.next_poll = time.monotonic() + self.interval
        if not self.report:
            time.sleep(max(0, until - time.monotonic()))

    def ask(self, kind, url, form=None):
        """The text of a good answer."""
        began = time.monotonic()
        try:
            response = self.send(url, form, htmx=kind != "Open a page")
            body = response.read()
        except (OSError, HTTPException) as error:
            self.web.close()
            self.errors.append(f"{kind}: {error!r}")
            return ""
        self.times[kind].append(time.monotonic() - began)
        if response.status == 409:
            self.late += 1
        elif response.status not in (200, 204):
            self.errors.append(f"{kind}: {response.status}")
        if response.getheader("Content-Encoding"):
            body = zstandard.decompress(body)
        text = body.decode()
        self.report = self.report or response.getheader("HX-Redirect")
        if found := PULSE.search(text):
            self.pulse = html.unescape(found[1])
            self.interval = int(found[2]) / (1000 if found[3] else 1)
            self.next_poll = time.monotonic() + self.interval
        return text if response.status == 200 else ""

    def send(self, url, form, htmx):
        headers = headers_for(self, htmx=htmx) | {"HX-Current-URL": self.url("game")}
        headers["Content-Type"] = "application/x-www-form-urlencoded"

        def attempt():
            self.web.request("POST" if form else "GET", url, form and urlencode(form), headers)
            return self.web.getresponse()

        # Like a browser, it opens a new connection if the server has closed an idle one.
        if self.web.sock:
            with suppress(ConnectionError):
                return attempt()
            self.web.close()
        return attempt()


def gather(port, wanted):
    table = RandomTable("typical", "crowd", TURN)
    orders = table.choices().orders
    copies = copies_of(table, -(-wanted // len(orders)))
    seats = Seat.objects.filter(campaign__in=copies).select_related("campaign", "state", "player")
    return [Player(port, seat, orders[seat.state.key]) for seat in seats], copies


def lost_orders(players, copies):
    """Those that were acknowledged, and are not in the turn as it was run."""
    closings = Step.objects.filter(campaign__in=copies, turn=TURN).values_list("campaign", "input")
    run = {campaign: decode_step(said).orders for campaign, said in closings}
    return sum(
        run[player.seat.campaign_id][player.seat.state.key][slot - 1] != order
        for player in players
        for slot, order in player.saved.items()
    )


def measure(options):
    with servers.staged() as site:
        players, copies = gather(site.port, options.players)
        site.add_mail()
        if connection.vendor == "sqlite":
            servers.run(site, "server", "serve")
        else:
            site.add_redis()
            for role in ("web", "worker", "beat"):
                servers.run(site, role, role)
        servers.wait_for_sweep(site)
        due, deadline = timezone.now() + timedelta(seconds=SECONDS), time.monotonic() + SECONDS
        Turn.objects.filter(campaign__in=copies, closed=None).update(deadline=due, due=due)
        with ThreadPoolExecutor(len(players)) as pool:
            list(pool.map(lambda player: player.play(deadline), players))
        errors = [error for player in players for error in player.errors]
        peaks = {
            name: round(servers.peak_mb(service))
            for name, service in site.services.items()
            if name in ("server", "web", "worker")
        }
        errors += ["a traceback in a log"] * servers.faults(site)
    errors += ["never heard of the new turn" for player in players if not player.report]
    errors += ["an order lost"] * lost_orders(players, copies)
    rows = []
    for kind in dict.fromkeys(kind for player in players for kind in player.times):
        ms = [1000 * each for player in players for each in player.times[kind]]
        rows.append([kind, len(ms), *map(round, (median(ms), quantiles(ms, n=20)[-1], max(ms)))])
    title = f"{len(players)} players, {connection.display_name}"
    show([title, "Times", "Median, ms", "95th percentile", "At worst"], sorted(rows))
    late = sum(player.late for player in players)
    print("Peak memory of a process:", ", ".join(f"{x} {mb} MB" for x, mb in peaks.items()))
    print(f"{late} came too late and were told so. Errors: {len(errors)}.", *set(errors), "\n")
    return {f"crowd_errors_{connection.vendor}": len(errors)}
