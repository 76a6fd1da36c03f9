"""Closing a turn, saving an order and opening pages, each in turn with its floor."""

from collections import defaultdict
from itertools import cycle, islice
from statistics import mean

from django.core.handlers.wsgi import WSGIHandler

from campaign_site.journal.visits import Visit
from campaign_site.orders.desk import Desk
from campaign_site.play.planning import Plan
from campaign_site.turns.closing import close_if_due
from rules.codec import encode
from tests.benchmarks.campaigns import RandomTable
from tests.benchmarks.inputs import count_orders
from tests.benchmarks.tables import show
from tests.benchmarks.timing import FloorHandler, Stopwatch, request
from tests.site.queries import counted

# Each with its size and its first timed turn.
STAGES = {"early": ("typical", 1), "late": ("typical", 50), "large": ("large", 1)}
TURNS = 10
# The players whose requests are timed in each turn. They take it in rotation.
TIMED_PLAYERS = 3
PAGES = ["game", "report", "boards", "diplomacy"]
FLOORS = ["floor", "write floor"]
JOBS = ["close", "order", "poll", "first look", *PAGES]


class Round:
    """One campaign's turns, with each job passed to `measure` after its floor."""

    def __init__(self, table):
        self.table, self.site, self.floor = table, WSGIHandler(), FloorHandler()
        self.row = table.sitting.seats[0].state_id
        self.states = cycle(table.people)

    def play_turn(self, measure):
        table, closing = self.table, self.table.choices()
        timed = list(islice(self.states, TIMED_PLAYERS))
        table.write(closing, but_orders_of=timed)
        for state in timed:
            self.look(measure, table.people[state])
            self.give_orders(measure, table.people[state], closing.orders[state])
            self.open_pages(measure, table.people[state])
        turn = table.run_out()
        measure("floor", self.read_floor(table.umpire))
        assert measure("close", lambda: close_if_due(turn))
        measure("floor", self.read_floor(table.umpire))
        return closing

    def read_floor(self, person):
        return request(self.floor, person, f"/read/{self.row}/")

    def look(self, measure, person):
        """The game page as a turn begins, before the process has kept anything of it."""
        measure("floor", self.read_floor(person))
        measure("first look", request(self.site, person, self.table.url("play:game")))

    def give_orders(self, measure, person, orders):
        table = self.table
        for slot, order in enumerate(orders, 1):
            if order:
                # As the open page would send it.
                key = Plan(Desk(Visit(table.sitting, person.player))).treaties_key
                form = {"turn": table.turn.pk, "slot": slot, "treaties": key}
                form["order"] = encode(order).decode()
                url = table.url("play:give")
                measure("write floor", request(self.floor, person, f"/write/{self.row}/", form))
                measure("order", request(self.site, person, url, form, htmx=True))

    def open_pages(self, measure, person):
        visit = Visit(self.table.sitting, person.player)
        urls = {"poll": visit.url("play:pulse", pulse=visit.pulse, ear=visit.ear)}
        urls |= {page: self.table.url(f"play:{page}") for page in PAGES}
        for name, url in urls.items():
            measure("floor", self.read_floor(person))
            measure(name, request(self.site, person, url, htmx=name == "poll"))


def count_queries(table):
    """The most that each job makes in two turns, after one that warms the process up."""
    most = defaultdict(int)

    def count(name, job):
        with counted() as statements:
            result = job()
        most[name] = max(most[name], len(statements))
        return result

    playing = Round(table)
    for measure in (lambda _, job: job(), count, count):
        playing.play_turn(measure)
    return most


def time_stages(seeds, clock):
    """The stages take a turn each in rotation, so that drift falls on all alike."""
    watches = {stage: Stopwatch(clock) for stage in STAGES}
    said = defaultdict(list)
    for seed in map(str, range(seeds)):
        rounds = {
            stage: Round(RandomTable(size, seed, turn)) for stage, (size, turn) in STAGES.items()
        }
        for _ in range(TURNS):
            for stage, playing in rounds.items():
                said[stage].append(playing.play_turn(watches[stage].time))
    rows = []
    for stage, playing in rounds.items():
        world, first = playing.table.world, STAGES[stage][1]
        orders = mean(map(count_orders, said[stage]))
        replies = mean(sum(map(len, closing.replies.values())) for closing in said[stage])
        turns = f"{first} to {first + TURNS - 1}"
        rows.append([stage, turns, len(world.states), len(world.board.cantons), orders, replies])
    show(["Campaign", "Turns", "States", "Cantons", "Orders a turn", "Replies a turn"], rows)
    return watches


def measure(options):
    queries = count_queries(RandomTable("typical", "queries"))
    watches = time_stages(options.seeds, options.clock)

    def over_floor(job, stage="early"):
        return watches[stage].ratio(job, "write floor" if job == "order" else "floor")

    def over_early(stage):
        ratios = (over_floor(job, stage) / over_floor(job) for job in JOBS if job != "poll")
        return round(max(ratios), 2)

    def cell(job, stage):
        return f"{watches[stage].ms(job):.1f} ms, {over_floor(job, stage):.2f} ×"

    show(
        ["Job", *STAGES, "Queries"],
        [[job, *(f"{watches[x].ms(job):.1f} ms" for x in STAGES), queries[job]] for job in FLOORS]
        + [[job, *(cell(job, stage) for stage in STAGES), queries[job]] for job in JOBS],
    )
    return {
        "close_vs_floor": over_floor("close"),
        "close_queries": queries["close"],
        "late_vs_early": over_early("late"),
        "large_vs_typical": over_early("large"),
        "order_vs_floor": over_floor("order"),
        "order_queries": queries["order"],
        "page_vs_floor": max(over_floor("first look"), over_floor("game")),
        "page_queries": max(queries["first look"], queries["game"]),
        "poll_vs_floor": over_floor("poll"),
    }
