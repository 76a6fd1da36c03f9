"""Dice anyone can check: a finished campaign's record, replayed against its seals."""

from collections.abc import Callable
from enum import IntEnum
from functools import partial
from typing import Literal, NamedTuple

import msgspec
from msgspec import Raw, Struct

from rules.codec import decode_step
from rules.dice import Dice, seed_hash
from rules.record import read_json
from rules.seals import Seal, digest
from rules.steps import RULES_VERSION, apply, check_names
from rules.world.briefing import Briefing
from rules.world.opening import open_world
from rules.world.play import Dispatch
from rules.world.position import World

Result = tuple[World, list[Dispatch]]


class Finding(IntEnum):
    """Each is the command's exit status. 2 is a file that cannot be read."""

    CONFIRMED = 0
    DIFFERS = 1
    OTHER_RULES = 3
    WRONG_SEED = 4


class Verdict(NamedTuple):
    finding: Finding
    message: str


class SealedRecord(Struct):
    """Each part is decoded only when its turn comes: other rules may have written it."""

    kind: Literal["campaign"]
    briefing: Raw
    seed: str
    seed_hash: str
    steps: list[Raw]
    seals: list[Seal]


def replay_opening(briefing: bytes | Raw) -> Result:
    return open_world(msgspec.json.decode(briefing, type=Briefing)), []


def replay_step(world: World, said: bytes | Raw, seed: str) -> Result:
    step = decode_step(said)
    check_names(step, world, None)
    return apply(world, step, Dice(seed, world.turn))


def check(place: str, seal: Seal, replay: Callable[[], Result]) -> World | Verdict:
    """The world that a replay gives if it is the one sealed, whatever rules made that."""
    try:
        world, dispatches = replay()
    except ValueError as error:
        fault = f"cannot be replayed ({error})"
    else:
        if digest(world, dispatches) == seal.digest:
            return world
        fault = "does not give the recorded result"
    if seal.rules == RULES_VERSION:
        return Verdict(Finding.DIFFERS, f"Differs: {place} {fault}.")
    return Verdict(
        Finding.OTHER_RULES,
        f"Other rules: {place} was made under rules version {seal.rules}, and cannot be checked "
        f"under version {RULES_VERSION}. Everything before it is confirmed.",
    )


def verify(data: bytes, published: str | None = None) -> Verdict:
    """`published` is the hash as noted at the start. Raises a ValueError for an unsealed file."""
    record: SealedRecord = read_json(data, SealedRecord)
    actual = seed_hash(record.seed)
    for claimed in filter(None, (published, record.seed_hash or "missing")):
        if claimed.strip().lower() != actual:
            message = f"Wrong seed: its SHA-256 is {actual}, but the published hash is {claimed}."
            return Verdict(Finding.WRONG_SEED, message)
    if len(record.seals) != len(record.steps) + 1:
        counts = f"{len(record.steps)} steps but seals for {max(0, len(record.seals) - 1)}"
        return Verdict(Finding.DIFFERS, f"Differs: the record has {counts}.")
    reached = check("the briefing", record.seals[0], partial(replay_opening, record.briefing))
    for number, (said, seal) in enumerate(zip(record.steps, record.seals[1:], strict=True)):
        if isinstance(reached, Verdict):
            break
        place = f"steps[{number}], in turn {reached.turn},"
        reached = check(place, seal, partial(replay_step, reached, said, record.seed))
    return reached if isinstance(reached, Verdict) else _conclude(record, reached)


def _conclude(record: SealedRecord, world: World) -> Verdict:
    if not world.outcome:
        message = f"Differs: the record stops in turn {world.turn}, before the campaign's end."
        return Verdict(Finding.DIFFERS, message)
    winner = world.outcome.winner
    lines = [
        f"Confirmed: the seed has the hash {record.seed_hash}.",
        f"All {len(record.steps)} steps give their recorded results, and "
        + (f"{world.states[winner].name} wins." if winner else "the campaign is drawn."),
    ]
    if others := sum(seal.rules != RULES_VERSION for seal in record.seals[1:]):
        lines.append(f"Other rules made {others} of them, with the same results as these give.")
    return Verdict(Finding.CONFIRMED, "\n".join(lines))
