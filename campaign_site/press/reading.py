"""Messages as one visitor may read them, for pages and the API alike."""

from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from msgspec import Struct

from campaign_site.journal.sitting import locked
from campaign_site.journal.visits import Visit
from campaign_site.prepared import Blank, Prepared
from campaign_site.press import parties, pigeonholes
from campaign_site.press.models import Copy, Message, Mute
from campaign_site.press.sending import writer

A_PAGE = 30

_mutes = Prepared(
    Mute.objects.filter(campaign=Blank(), player=Blank(1)).values_list("party", flat=True)
)


class ShownMessage(Struct, frozen=True):
    """`sender` is the channel on which to answer in private. A message struck out has no text."""

    key: str
    sender: str
    signature: str
    addressees: list[str]
    turn: int
    sent: datetime
    text: str
    html: str

    @classmethod
    def of(cls, message: Message) -> "ShownMessage":
        """Less its author and its row id."""
        said = ("", "") if message.struck else (message.text, message.html)
        about = message.sender, message.signature, message.addressees, message.turn, message.sent
        return cls(message.key, *about, *said)


class Page(NamedTuple):
    # Oldest first.
    messages: list[ShownMessage]
    # The `before` of the page before, if there is one.
    earlier: str


def _copies(visit: Visit) -> QuerySet[Copy]:
    """Nothing else lets anyone read a message: not the umpire's sight, nor the campaign's end."""
    own = [] if visit.is_spectator else [parties.party_of(writer(visit))]
    return Copy.objects.filter(campaign=visit.campaign, party__in=["", *own])


def find(visit: Visit, key: str) -> Message:
    return get_object_or_404(_copies(visit).select_related("message"), message__key=key).message


def muted_by(visit: Visit) -> list[str]:
    if visit.is_spectator or not visit.player:
        return []
    return _mutes(visit.campaign.pk, visit.player.pk)


def read(visit: Visit, channel: str, before: str = "") -> Page:
    """The latest messages of a channel, or those before the one with that key."""
    if channel not in parties.channels_of(visit) or not (before.isalnum() or not before):
        raise Http404
    # With one party named, the index gives the latest. With two, the whole channel is sorted.
    party = "" if channel == parties.PUBLIC else parties.party_of(writer(visit))
    copies = _copies(visit).filter(party=party, channel=channel)
    copies = copies.exclude(message__sender__in=muted_by(visit))
    if before:
        copies = copies.filter(message__lt=find(visit, before))
    latest = copies.select_related("message").order_by("-message_id")[: A_PAGE + 1]
    found = [ShownMessage.of(copy.message) for copy in latest]
    return Page(found[:A_PAGE][::-1], found[A_PAGE - 1].key if len(found) > A_PAGE else "")


def mark_read(visit: Visit, channel: str) -> int:
    """Returns how many were unread. Call it before `read`, so that none is marked unseen.

    It takes the campaign's lock itself, and only if there is something to change.
    """
    if channel not in visit.unread:
        return 0
    with locked(visit.campaign.slug) as sitting:
        unread = pigeonholes.empty(sitting.campaign, writer(visit), channel)
    visit.campaign.pigeonholes = sitting.campaign.pigeonholes
    return unread
