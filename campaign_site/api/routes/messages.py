"""Public, alliance and private messages."""

from typing import Annotated

from django.http import HttpRequest
from msgspec import Meta, Struct
from ninja import Router

from campaign_site.api.access import desk_at, locked_desk
from campaign_site.api.wire import read, shapes
from campaign_site.press import parties, reading, sending
from campaign_site.press.reading import ShownMessage

router = Router(tags=["messages"])


class Channel(Struct):
    channel: str
    name: str
    unread: int


class Conversation(Struct):
    """Oldest first. Send `earlier` as `before` for the page before."""

    messages: list[ShownMessage]
    earlier: str | None


class Writing(Struct, forbid_unknown_fields=True):
    """`text` is Markdown. Sent again with the same `once`, it is not posted twice."""

    text: str
    once: Annotated[str, Meta(max_length=100)] = ""


@router.get("/{slug:slug}/messages", openapi_extra=shapes(gives=list[Channel]))
def channels(request: HttpRequest, slug: str) -> list[Channel]:
    """The channels that you may read and write."""
    found = parties.channels_of(desk_at(request, slug).visit)
    return [Channel(each.key, each.name, each.unread) for each in found.values()]


@router.get("/{slug:slug}/messages/{channel}", openapi_extra=shapes(gives=Conversation))
def conversation(request: HttpRequest, slug: str, channel: str, before: str = "") -> Conversation:
    """A channel's latest messages, which are then marked as read."""
    visit = desk_at(request, slug).visit
    if not before:
        reading.mark_read(visit, channel)
    messages, earlier = reading.read(visit, channel, before)
    return Conversation(messages, earlier or None)


@router.post(
    "/{slug:slug}/messages/{channel}", openapi_extra=shapes(takes=Writing, gives=ShownMessage)
)
def send(request: HttpRequest, slug: str, channel: str) -> ShownMessage:
    """Sends a message."""
    said = read(request, Writing)
    with locked_desk(request, slug) as desk:
        return ShownMessage.of(sending.send(desk.visit, channel, said.text, said.once))
