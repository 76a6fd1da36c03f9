"""What a record says of each step's result, so that a replay can be compared with it."""

from collections.abc import Sequence
from functools import cache, lru_cache
from hashlib import sha256

import msgspec
from msgspec import NODEFAULT, Raw, Struct

from rules.world.catalogue.codex import Codex
from rules.world.memories import recall
from rules.world.pieces import Sighting
from rules.world.play import Dispatch
from rules.world.position import World

# The briefing's own, and no step's result.
GIVEN = ("board", "settings")


class Seal(Struct, frozen=True, forbid_unknown_fields=True):
    rules: int
    digest: str


def digest(world: World, dispatches: Sequence[Dispatch]) -> str:
    """Fields at their defaults are left out, so that adding one later changes no digest."""
    fields = _stated(world, but=GIVEN)
    canonical = msgspec.json.encode((fields, _bare(list(dispatches))), order="deterministic")
    return sha256(canonical).hexdigest()[:32]


@cache
def _defaults(kind: type[Struct]) -> dict[str, object]:
    return {
        field.name: field.default if field.default_factory is NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(kind)
    }


def _stated(struct: Struct, but: tuple[str, ...] = ()) -> dict[str, object]:
    return {
        name: _bare(value)
        for name, usual in _defaults(type(struct)).items()
        if (value := getattr(struct, name)) != usual and name not in but
    }


def _struct(struct: Struct) -> object:
    return struct.__struct_config__.tag, _stated(struct)


# Sightings are most of a late snapshot, and nearly all were in the one before.
_recalled = lru_cache(maxsize=8_192)(_struct)


def _bare(value: object) -> object:
    if value is None or isinstance(value, (str, int)):
        return value
    if isinstance(value, Struct):
        return (_recalled if isinstance(value, Sighting) else _struct)(value)
    if isinstance(value, Raw):
        return _bare(recall(value))
    if isinstance(value, dict):
        return {key: _bare(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_bare(item) for item in value]
    # The catalogue is the briefing's own too.
    return None if isinstance(value, Codex) else value
