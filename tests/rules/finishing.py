"""Finished campaigns of each shipped briefing, played by bots and sealed.

After a change to the rules, raise RULES_VERSION and run `python -m tests.rules.finishing`.
"""

import gzip
from pathlib import Path

from msgspec.structs import replace

from rules.briefings import SHIPPED
from rules.codec import encode
from rules.dice import Dice, seed_hash
from rules.record import CampaignRecord, summarise
from rules.seals import Seal, digest
from rules.selfplay import closing_by, seat
from rules.steps import RULES_VERSION, apply
from rules.world.atlas import Atlas
from rules.world.opening import open_world, with_catalogue

FOLDER = Path(__file__).parent / "finished"
USUAL_STATES = 4


def shipped(name, seed="regression"):
    seats = SHIPPED[name].states
    return SHIPPED[name].build(USUAL_STATES if USUAL_STATES in seats else seats[0], seed)


def finished_record(briefing, seed):
    world, bots = open_world(briefing), seat(briefing, ["plain"])
    steps, seals = [], [Seal(RULES_VERSION, digest(world, []))]
    while not world.outcome:
        steps.append(closing_by(bots, world, seed))
        world, dispatches = apply(world, steps[-1], Dice(seed, world.turn))
        seals.append(Seal(RULES_VERSION, digest(world, dispatches)))
    expect = {key: summarise(world)[key] for key in ("turn", "winner", "points")}
    return CampaignRecord(
        briefing, seed, steps, seed_hash=seed_hash(seed), seals=seals, expect=expect
    )


def undrawn(briefing):
    """The rules read no geometry, and it is most of a briefing's size."""
    cantons = tuple(replace(canton, at=None, shape=()) for canton in briefing.cantons)
    return replace(briefing, cantons=cantons, atlas=Atlas())


if __name__ == "__main__":
    for name in SHIPPED:
        record = finished_record(with_catalogue(undrawn(shipped(name))), f"regression/{name}")
        size = (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(encode(record), mtime=0))
        print(f"{name}: {len(record.steps)} steps, {size:,} bytes")
