"""Closing a turn, saving an order and opening pages, each in turn with its floor."""

from django.core.handlers.wsgi import WSGIHandler

from campaign_site.journal.sitting import locked
from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.planning import Plan
from campaign_site.turns import clock
from campaign_site.turns.closing import close_if_due
from rules.codec import encode
from tests.benchmarks.engine import random_closing
from tests.benchmarks.timing import FloorHandler, request
from tests.site.campaigns import Table
from tests.site.queries import counted

PAGES = ["game", "report", "boards", "diplomacy"]


class Campaign:
    """Every seat is a person's, so no bot thinks."""

    def __init__(self, briefing):
        self.table = Table(briefing)
        self.site, self.floor = WSGIHandler(), FloorHandler()
        self.row = self.table.sitting.seats[0].state_id
        self.queries = {}

    def play_turn(self, watch, label):
        """Times a turn's work under `label`."""
        self._turn(lambda name, job: watch.time(f"{name} {label}", job))

    def count_queries(self):
        def count(name, job):
            with counted() as statements:
                job()
            self.queries[name] = max(self.queries.get(name, 0), len(statements))

        self._turn(count)
        return self.queries

    def _turn(self, measure):
        table, turn, world = self.table, self.table.turn, self.table.world
        for state, orders in random_closing(world, "bench").orders.items():
            person = table.people[state]
            for slot, order in enumerate(orders, 1):
                if order:
                    # As the open page would send it.
                    key = Plan(Desk(Visit(table.sitting, person.player))).treaties_key
                    form = {"turn": turn.pk, "slot": slot, "treaties": key}
                    form["order"] = encode(order).decode()
                    measure("write floor", request(self.floor, person, f"/write/{self.row}/", form))
                    measure(
                        "order", request(self.site, person, table.url("play:give"), form, htmx=True)
                    )
            visit = Visit(table.sitting, person.player)
            poll = visit.url("play:pulse", pulse=visit.pulse, ear=visit.ear)
            for name, url in [
                ("poll", poll),
                *((page, table.url(f"play:{page}")) for page in PAGES),
            ]:
                measure("floor", request(self.floor, person, f"/read/{self.row}/"))
                measure(name, request(self.site, person, url, htmx=name == "poll"))
        with locked(table.campaign.slug) as sitting:
            clock.close_now(sitting)
        measure("close", lambda: close_if_due(turn.pk))
        assert table.turn.number == turn.number + 1
