"""Seeded random campaigns with a court, played by mighty avatars so that everything happens."""

from functools import cache
from random import Random

from msgspec.structs import replace

from rules import apply
from rules.dice import Dice
from rules.replies import questions
from rules.turn import Closing
from rules.world.opening import open_world
from tests.rules.court.courts import MIGHTY, RICH
from tests.rules.random_worlds import Moment, random_briefing, random_step


def campaign(seed):
    rng = Random(seed)
    briefing = random_briefing(rng, court=True, last_turn=14)
    world = open_world(briefing)
    while not world.outcome:
        if world.turn == 2:
            world = world.copy()
            for state in world.regent_order():
                world.court.amend(state, treasury=RICH, powers=rng.choice([MIGHTY, {"deceit": 1}]))
                world.states[state] = replace(world.states[state], glory=20)
        step = random_step(rng, world)
        for state in world.states if isinstance(step, Closing) else ():
            asked = questions(world, state)
            step.replies[state] += [rng.choice(q.options) for q in asked if rng.random() < 0.8]
        moment = Moment(world, step, *apply(world, step, Dice(str(seed), world.turn)))
        yield briefing, moment
        world = moment.after


@cache
def moments():
    return [each for seed in range(30) for each in campaign(seed)]
