"""The ids that name things, marked so that any order or event can be searched for them."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, inspect
from msgspec.structs import asdict

Noun = Literal["state", "canton", "legion", "command", "entry"]

StateId = Annotated[str, Meta(extra={"noun": "state"})]
CantonId = Annotated[str, Meta(extra={"noun": "canton"})]
LegionId = Annotated[str, Meta(extra={"noun": "legion"})]
# A state's first command has the state's id; the next are "france/2", "france/3".
CommandId = Annotated[str, Meta(extra={"noun": "command"})]
# Anything in the court's catalogue.
EntryId = Annotated[str, Meta(extra={"noun": "entry"})]

Translator = Callable[[Noun, str], object]
Walk = Callable[[Any, Translator], object]


def command_id(state: StateId, number: int) -> CommandId:
    return state if number == 1 else f"{state}/{number}"


def translate(struct: msgspec.Struct, translator: Translator) -> dict[str, Any]:
    """The struct's fields, with each id at any depth replaced by `translator(noun, id)`."""
    fields = asdict(struct)
    for name, walk in _walks(type(struct)):
        fields[name] = walk(fields[name], translator)
    return fields


@cache
def fields_of(struct: type[msgspec.Struct]) -> dict[str, inspect.Type]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {field.name: field.type for field in info.fields}


def noun_of(kind: inspect.Type) -> Noun | None:
    return kind.extra.get("noun") if isinstance(kind, inspect.Metadata) and kind.extra else None


@cache
def _walks(struct: type[msgspec.Struct]) -> list[tuple[str, Walk]]:
    walks = ((name, _walk(kind)) for name, kind in fields_of(struct).items())
    return [(name, walk) for name, walk in walks if walk is not _as_it_is]


def _as_it_is(value: object, _: Translator) -> object:
    return value


def _walk(kind: inspect.Type) -> Walk:
    """What translates a value of this type. A union is of structs, or of one type and None."""
    if noun := noun_of(kind):
        return lambda key, translator: translator(noun, key)
    match kind:
        case inspect.StructType():
            return translate
        case inspect.Metadata(type=inner):
            return _walk(inner)
        case inspect.UnionType(types=(inner, *_)):
            present = _walk(inner)
            return lambda value, t: None if value is None else present(value, t)
        case inspect.CollectionType(item_type=inner):
            item = _walk(inner)
            return lambda items, t: [item(x, t) for x in items]
        case inspect.TupleType(item_types=kinds):
            parts = [_walk(each) for each in kinds]
            return lambda items, t: [part(x, t) for part, x in zip(parts, items, strict=True)]
        case inspect.DictType(key_type=key_kind, value_type=inner):
            key, item = _walk(key_kind), _walk(inner)
            return lambda pairs, t: {key(k, t): item(x, t) for k, x in pairs.items()}
    return _as_it_is
