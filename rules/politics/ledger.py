"""The three boards. Every change is an entry with its cause."""

from itertools import chain
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.world.briefing import Points
from rules.world.ids import CantonId, StateId
from rules.world.pieces import BoardName
from rules.world.play import Event, Play, Problem, Step
from rules.world.position import Position

Reason = Annotated[str, Meta(max_length=2_000)]


class Scored(Event, frozen=True):
    state: StateId
    board: BoardName
    points: int
    cause: str
    other: StateId | None = None
    cantons: tuple[CantonId, ...] = ()
    reason: str = ""


def score(play: Play, entry: Scored) -> None:
    if entry.points:
        state = play.world.states[entry.state]
        total = state.points(entry.board) + entry.points
        play.world.states[state.id] = replace(state, **{entry.board: total})
        play.announce(entry)


def cannot_pay(position: Position, state: StateId, price: int) -> Problem | None:
    """No price may be paid into debt."""
    if position.states[state].political < price:
        return Problem("cannot_pay", state=state, amount=price)
    return None


def pay_income(play: Play) -> None:
    world, board, by_state = play.world, play.world.board, play.world.strongholds_by_state()
    for state in world.regent_order():
        held = tuple(board.in_map_order(chain(*map(by_state.__getitem__, world.side(state)))))
        income = sum(map(board.strongholds.__getitem__, held))
        score(play, Scored(state, "political", income, "income", cantons=held))


class Award(Step, frozen=True):
    state: StateId
    glory: Points
    reason: Reason

    def run(self, play: Play) -> None:
        score(play, Scored(self.state, "glory", self.glory, "award", reason=self.reason))
