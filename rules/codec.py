"""Worlds, steps and events as they are stored. A snapshot leaves out the board."""

from typing import Any

import msgspec

from rules.kinds import AnyOrder
from rules.steps import AnyEvent, AnyStep
from rules.world.board import Board
from rules.world.play import Dispatch, Order, Step, Witnesses
from rules.world.position import View, World

# Raise it, with a migration, whenever what is stored changes in more than defaulted fields.
FORMAT_VERSION = 1


def _leave_out(value: object) -> None:
    if not isinstance(value, Board):
        raise NotImplementedError(type(value))


encode = msgspec.json.Encoder(enc_hook=_leave_out).encode
_steps: msgspec.json.Decoder[Step] = msgspec.json.Decoder(AnyStep)
_orders: msgspec.json.Decoder[Order] = msgspec.json.Decoder(AnyOrder)
_dispatches: msgspec.json.Decoder[list[Dispatch]] = msgspec.json.Decoder(
    list[tuple[Witnesses, AnyEvent]]
)
decode_step = _steps.decode
decode_order = _orders.decode
decode_dispatches = _dispatches.decode


def decode_world(snapshot: bytes | memoryview, board: Board) -> World:
    return msgspec.json.decode(snapshot, type=World, dec_hook=lambda *_: board)


def view_as_builtins(view: View) -> dict[str, Any]:
    """A whole view, geography included, ready to be written as JSON."""
    plain: dict[str, Any] = msgspec.to_builtins(view, enc_hook=_leave_out)
    plain["board"] = msgspec.to_builtins(list(view.board.cantons.values()))
    plain["in_sight"] = view.board.in_map_order(view.in_sight)
    plain["sightings"] = {
        canton: msgspec.to_builtins(msgspec.structs.asdict(sighting))
        for canton, sighting in view.sightings.items()
    }
    return plain
