"""Finds every kind of order and reply, so that a new one needs only its own module."""

import operator
from functools import reduce
from importlib import import_module
from pkgutil import walk_packages
from typing import TYPE_CHECKING, Any, TypeVar

from rules import amendments as amendments
from rules import court, field, politics
from rules.world.play import Order, Reply, tag_of

T = TypeVar("T")

for _package in (field, politics, court):
    for _module in walk_packages(_package.__path__, f"{_package.__name__}."):
        import_module(_module.name)


def kinds_of(base: type[T]) -> list[type[T]]:
    """The classes below `base` that have none below them."""
    return [kind for sub in base.__subclasses__() for kind in kinds_of(sub) or [sub]]


def union_of(base: type) -> Any:
    """The tagged union that decodes any kind of `base`."""
    return reduce(operator.or_, kinds_of(base))


ORDERS = {tag_of(kind): kind for kind in kinds_of(Order)}
REPLIES = {tag_of(kind): kind for kind in kinds_of(Reply)}

if TYPE_CHECKING:
    AnyOrder = Order
    AnyReply = Reply
else:
    AnyOrder = union_of(Order)
    AnyReply = union_of(Reply)
