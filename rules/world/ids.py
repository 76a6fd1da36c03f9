"""The ids that name things, marked so that any order or event can be searched for them."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, inspect

Noun = Literal["state", "canton", "legion", "command", "entry"]

StateId = Annotated[str, Meta(extra={"noun": "state"})]
CantonId = Annotated[str, Meta(extra={"noun": "canton"})]
LegionId = Annotated[str, Meta(extra={"noun": "legion"})]
# A state's first command has the state's id; the next are "france/2", "france/3".
CommandId = Annotated[str, Meta(extra={"noun": "command"})]
# Anything in the court's catalogue.
EntryId = Annotated[str, Meta(extra={"noun": "entry"})]

Translator = Callable[[Noun, str], object]


def command_id(state: StateId, number: int) -> CommandId:
    return state if number == 1 else f"{state}/{number}"


def translate(struct: msgspec.Struct, translator: Translator) -> dict[str, Any]:
    """The struct's fields, with each id at any depth replaced by `translator(noun, id)`."""
    return {
        name: _translate(getattr(struct, name), kind, translator)
        for name, kind in fields_of(type(struct)).items()
    }


@cache
def fields_of(struct: type[msgspec.Struct]) -> dict[str, inspect.Type]:
    info = inspect.type_info(struct)
    assert isinstance(info, inspect.StructType)
    return {field.name: field.type for field in info.fields}


def noun_of(kind: inspect.Type) -> Noun | None:
    return kind.extra.get("noun") if isinstance(kind, inspect.Metadata) and kind.extra else None


def _translate(value: Any, kind: inspect.Type, translator: Translator) -> object:
    if value is None or isinstance(value, int):
        return value
    if isinstance(value, msgspec.Struct):
        return translate(value, translator)
    if noun := noun_of(kind):
        return translator(noun, value)
    match kind:
        case inspect.Metadata(type=inner) | inspect.UnionType(types=(inner, *_)):
            return _translate(value, inner, translator)
        case inspect.CollectionType(item_type=inner):
            return [_translate(item, inner, translator) for item in value]
        case inspect.TupleType(item_types=kinds):
            return [_translate(*pair, translator) for pair in zip(value, kinds, strict=True)]
        case inspect.DictType(key_type=key_kind, value_type=inner):
            return {
                _translate(key, key_kind, translator): _translate(item, inner, translator)
                for key, item in value.items()
            }
    return value
