"""Records: a game as one JSON file, which can be played again with no site."""

from collections import deque
from collections.abc import Iterator
from typing import Any

import msgspec

from rules.contests.duel.record import DuelRecord
from rules.contests.standoff.record import StandoffRecord
from rules.contests.zones.record import ZonesRecord
from rules.court.decoys import all_decoys
from rules.dice import Dice
from rules.seals import Seal
from rules.steps import AnyStep, apply, check_names
from rules.world.briefing import Briefing
from rules.world.opening import open_world
from rules.world.pieces import BOARDS
from rules.world.play import Dispatch, IllegalStepError
from rules.world.position import World

MOST_BYTES = 32 * 2**20


class CampaignRecord(msgspec.Struct, tag_field="kind", tag="campaign", forbid_unknown_fields=True):
    briefing: Briefing
    seed: str = ""
    steps: list[AnyStep] = []
    # For `verify`: what was published at the start, and a seal for the opening and each step.
    seed_hash: str = ""
    seals: list[Seal] = []
    about: Any = None
    expect: Any = None

    def replay(self) -> Iterator[tuple[World, list[Dispatch]]]:
        """The opening world, and the world and events after each step."""
        world = open_world(self.briefing)
        yield world, []
        legions = set(world.legions)
        for place, step in enumerate(self.steps):
            try:
                check_names(step, world, legions)
                world, dispatches = apply(world, step, Dice(self.seed, world.turn))
            except IllegalStepError as error:
                raise IllegalStepError(f"steps[{place}]: {error}") from None
            legions.update(world.legions, (decoy.id for _, decoy in all_decoys(world)))
            yield world, dispatches

    def last_world(self) -> World:
        return deque(self.replay(), maxlen=1)[0][0]

    def summary(self) -> dict[str, object]:
        return summarise(self.last_world())


def summarise(world: World) -> dict[str, object]:
    states = world.states.values()
    return {
        "turn": world.turn,
        "regent": world.regent,
        "over": world.outcome is not None,
        "winner": world.outcome.winner if world.outcome else None,
        "ranks": world.outcome.ranks if world.outcome else None,
        "points": {state.id: {board: state.points(board) for board in BOARDS} for state in states},
        "legions": {x.id: {"canton": x.canton, "men": x.men} for x in world.legions.values()},
        "garrisons": {canton: garrison.men for canton, garrison in world.garrisons.items()},
        "owners": {
            canton: world.owners[canton] for canton in world.board.in_map_order(world.owners)
        },
        "alliances": sorted(sorted(alliance) for alliance in world.treaties.alliances),
        "wars": [list(war) for war in world.treaties.wars],
        "engagements": sorted(engagement.canton for engagement in world.engagements),
        "out": [state.id for state in states if state.out],
        "resigned": [state.id for state in states if state.resigned],
    }


Record = CampaignRecord | StandoffRecord | ZonesRecord | DuelRecord


def read_record(data: bytes) -> Record:
    record: Record = read_json(data, Record)
    return record


def read_json(data: bytes, kind: object) -> Any:
    """Raises a ValueError that names the place and the cause."""
    if len(data) > MOST_BYTES:
        raise ValueError(f"a record may be {MOST_BYTES // 2**20} MB at most")
    try:
        return msgspec.json.decode(data.decode("utf-8-sig"), type=kind)
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
