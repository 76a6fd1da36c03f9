"""A turn through the rules alone, beside the `diplomacy` engine, both from and to JSON."""

import json
import random

from diplomacy import Game

from rules import apply, view
from rules.bots import choose
from rules.codec import decode_step, decode_world, encode
from rules.dice import Dice
from rules.turn import Closing
from rules.world.opening import open_world

TURNS = 10


def random_closing(world, seed):
    closing = Closing({}, {})
    for key, command in world.all_commands().items():
        said = choose(
            "random", view(world, command.state), command, Dice(f"{seed}/{key}", world.turn)
        )
        closing.orders[key], closing.replies[command.state] = said
    return closing


def _ours(briefing, seed):
    """Yields, for each turn, a job and its number of orders."""
    world = open_world(briefing)
    while True:
        closing = random_closing(world, seed)
        snapshot, step = encode(world), encode(closing)

        def job(snapshot=snapshot, step=step, board=world.board):
            before = decode_world(snapshot, board)
            after, events = apply(before, decode_step(step), Dice(seed, before.turn))
            return after, encode(after), encode(events)

        world, *_ = yield job, sum(bool(o) for orders in closing.orders.values() for o in orders)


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


def race(watch, briefing, games):
    """Adds the time per order of both engines' turns, taken alternately."""
    for seed in map(str, range(games)):
        engines = {"engine": _ours(briefing, seed), "peer": _peers(seed)}
        results = dict.fromkeys(engines)
        for _ in range(TURNS):
            for name, engine in engines.items():
                job, orders = engine.send(results[name])
                results[name] = watch.time(name, job)
                watch.times[name][-1] /= orders
