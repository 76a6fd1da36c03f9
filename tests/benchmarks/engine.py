"""A turn through the rules alone, beside the `diplomacy` engine, both from and to JSON."""

import json
import random
from statistics import mean

from diplomacy import Game

from rules import apply
from rules.codec import decode_step, decode_world, encode
from rules.dice import Dice
from rules.world.opening import open_world
from tests.benchmarks.inputs import briefing, count_orders, random_closing
from tests.benchmarks.tables import show
from tests.benchmarks.timing import Stopwatch

GAMES, TURNS = 10, 10


def _ours(opening, seed):
    """Yields, for each turn, a job and its number of orders."""
    world = opening
    while True:
        closing = random_closing(world, seed)
        # Four of the seven leave a slot empty, which makes 24 orders, as the peer has.
        for orders in list(closing.orders.values())[3:]:
            del orders[3:]
        snapshot, step = encode(world), encode(closing)

        def job(snapshot=snapshot, step=step, board=world.board):
            before = decode_world(snapshot, board)
            after, events = apply(before, decode_step(step), Dice(seed, before.turn))
            return after, encode(after), encode(events)

        world, *_ = yield job, count_orders(closing)


def _peers(seed):
    chance, game = random.Random(seed), Game()
    while True:
        possible = game.get_all_possible_orders()
        orders = {
            power: [chance.choice(sorted(possible[at])) for at in places if possible[at]]
            for power, places in game.get_orderable_locations().items()
        }
        if game.phase_type != "M":
            for power, given in orders.items():
                game.set_orders(power, given)
            game.process()
            continue
        state = json.dumps(game.get_state())

        def job(state=state, orders=orders):
            game.set_state(json.loads(state))
            for power, given in orders.items():
                game.set_orders(power, given)
            game.process()
            return json.dumps(game.get_state())

        yield job, sum(map(len, orders.values()))


def measure(options):
    """The time per order of both engines' turns, taken alternately."""
    watch, counts = Stopwatch(options.clock), {"rules": [], "diplomacy": []}
    # Each engine loads its map once.
    opening = open_world(briefing("match"))
    for seed in map(str, range(GAMES)):
        engines = {"rules": _ours(opening, seed), "diplomacy": _peers(seed)}
        results = dict.fromkeys(engines)
        for _ in range(TURNS):
            for name, engine in engines.items():
                job, orders = engine.send(results[name])
                results[name] = watch.time(name, job)
                watch.times[name][-1] /= orders
                counts[name].append(orders)
    places = {"rules": len(briefing("match").cantons), "diplomacy": len(Game().map.locs)}
    show(
        ["Engine", "Places", "Orders a turn", "µs an order"],
        [[name, places[name], mean(counts[name]), watch.ms(name) * 1000] for name in counts],
    )
    return {"engine_vs_peer": watch.ratio("rules", "diplomacy")}
