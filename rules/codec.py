"""Worlds, steps and events as they are stored. A snapshot leaves out the board and catalogue."""

from collections.abc import Callable
from typing import Any

import msgspec

from rules.kinds import AnyOrder, AnyReply
from rules.steps import AnyEvent, AnyStep
from rules.world.board import Board
from rules.world.briefing import Briefing
from rules.world.catalogue.codex import Codex
from rules.world.opening import codex_of
from rules.world.play import Dispatch, Order, Reply, Step, Witnesses
from rules.world.position import View, World

# Raise it, with a migration, whenever what is stored changes in more than defaulted fields.
FORMAT_VERSION = 1

CODICES_KEPT = 32
# By digest. Most campaigns share one.
_codices: dict[str, Codex] = {}


def _leave_out(value: object) -> str | None:
    if isinstance(value, Codex):
        return value.digest
    if not isinstance(value, Board):
        raise NotImplementedError(type(value))
    return None


encode = msgspec.json.Encoder(enc_hook=_leave_out).encode
_steps: msgspec.json.Decoder[Step] = msgspec.json.Decoder(AnyStep)
_orders: msgspec.json.Decoder[Order] = msgspec.json.Decoder(AnyOrder)
_dispatches: msgspec.json.Decoder[list[Dispatch]] = msgspec.json.Decoder(
    list[tuple[Witnesses, AnyEvent]]
)
_replies: msgspec.json.Decoder[list[Reply]] = msgspec.json.Decoder(list[AnyReply])
decode_replies = _replies.decode
decode_step = _steps.decode
decode_order = _orders.decode
decode_dispatches = _dispatches.decode


def decode_world(
    snapshot: bytes | memoryview, board: Board, briefing: Callable[[], Briefing] | None = None
) -> World:
    """A court needs its campaign's `briefing`, which is called only for a catalogue not yet met."""

    def put_back(kind: type, digest: str) -> Board | Codex:
        if kind is Board:
            return board
        if not (codex := _codices.get(digest)):
            if not briefing:
                raise ValueError("a snapshot with a court cannot be read without its briefing")
            codex = codex_of(briefing())
            if len(_codices) >= CODICES_KEPT:
                _codices.clear()
            _codices[codex.digest] = codex
        return codex

    return msgspec.json.decode(snapshot, type=World, dec_hook=put_back)


def view_as_builtins(view: View) -> dict[str, Any]:
    """A whole view, geography included, ready to be written as JSON."""
    plain: dict[str, Any] = msgspec.to_builtins(view, enc_hook=_leave_out)
    plain["board"] = msgspec.to_builtins(list(view.board.cantons.values()))
    plain["in_sight"] = view.board.in_map_order(view.in_sight)
    plain["sightings"] = {
        canton: msgspec.to_builtins(msgspec.structs.asdict(sighting))
        for canton, sighting in view.sightings.items()
    }
    if view.court:
        plain["court"]["codex"] = msgspec.to_builtins(view.codex.catalogue)
    return plain
