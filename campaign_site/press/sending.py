"""Writing and muting, for pages and the API alike. Callers hold the campaign's lock."""

from datetime import timedelta

from django.core.exceptions import PermissionDenied
from django.db.models import Count, Q
from django.utils import timezone

from campaign_site.campaigns.refusals import RefusedError, TooOftenError
from campaign_site.journal.bells import Reader
from campaign_site.journal.visits import Visit
from campaign_site.press import parties, pigeonholes
from campaign_site.press.letters import tell_later
from campaign_site.press.markup import rendered, tidied
from campaign_site.press.models import Copy, Message
from campaign_site.press.parties import ALLIANCE, PUBLIC, UMPIRE

MOST_A_MINUTE, MOST_A_DAY = 15, 500


def writer(visit: Visit) -> Reader:
    if visit.is_proxy or not visit.reader:
        raise PermissionDenied("Only its own player may use a seat's messages and notes.")
    return visit.reader


def send(visit: Visit, channel: str, text: str, token: str = "") -> Message:
    """A second call with the same `token` and text sends nothing more."""
    author, campaign = writer(visit), visit.campaign
    copies, text = _copies(visit, author, channel), tidied(text)
    key = parties.key_for(campaign, author.player, token and f"{token}/{channel}/{text}")
    if earlier := campaign.messages.filter(key=key).first():
        return earlier
    _check_rate(visit)
    sender, liveries = parties.party_of(author), parties.liveries_of(visit.sitting)
    others = [party for party in copies if party not in ("", sender)]
    message = campaign.messages.create(
        key=key,
        author=author.player,
        sender=sender,
        signature=parties.signature_of(author),
        addressees=["the umpire" if party == UMPIRE else liveries[party].name for party in others],
        turn=visit.turn.number,
        text=text,
        html=rendered(text, visit.sitting),
    )
    Copy.objects.bulk_create(
        Copy(campaign=campaign, message=message, party=party, channel=theirs)
        for party, theirs in copies.items()
    )
    _announce(visit, sender, copies)
    return message


def _copies(visit: Visit, author: Reader, channel: str) -> dict[str, str]:
    """Each party that may read it, with the channel that they find it in."""
    if channel not in parties.channels_of(visit):
        raise RefusedError("You cannot send a message there in this campaign.")
    sender = parties.party_of(author)
    if channel == PUBLIC:
        return {"": PUBLIC}
    if channel != ALLIANCE:
        return {sender: channel, channel: sender}
    if not (allies := parties.allies_of(visit)):
        raise RefusedError("You have no allies to write to.")
    return dict.fromkeys([sender, *allies], ALLIANCE)


def _check_rate(visit: Visit) -> None:
    now = timezone.now()
    today = visit.campaign.messages.filter(author=visit.player, sent__gt=now - timedelta(days=1))
    sent = today.aggregate(
        day=Count("pk"), minute=Count("pk", filter=Q(sent__gt=now - timedelta(minutes=1)))
    )
    if sent["day"] >= MOST_A_DAY:
        raise TooOftenError(f"You have sent {MOST_A_DAY} messages in a day. Try again tomorrow.")
    if sent["minute"] >= MOST_A_MINUTE:
        raise TooOftenError(f"You have sent {MOST_A_MINUTE} messages in a minute. Wait a little.")


def _announce(visit: Visit, sender: str, copies: dict[str, str]) -> None:
    deaf = set(visit.campaign.mutes.filter(party=sender).values_list("player", flat=True))
    deliveries = [
        (reader, channel)
        for reader in parties.readers_of(visit.sitting)
        if reader.player != visit.player and reader.player.pk not in deaf
        if (channel := copies.get("") or copies.get(parties.party_of(reader)))
    ]
    pigeonholes.ring(visit.campaign, deliveries)
    tell_later(visit.campaign, [reader for reader, channel in deliveries if channel == sender])


def mutable(visit: Visit) -> list[str]:
    """Every other state. The umpire cannot be muted."""
    own = parties.party_of(writer(visit))
    return [party for party in parties.liveries_of(visit.sitting) if party != own]


def mute(visit: Visit, party: str, *, muted: bool = True) -> None:
    """Hides all that a state writes from this player alone. The state is not told."""
    reader = writer(visit)
    if party not in mutable(visit):
        raise RefusedError("Only another state can be muted.")
    if muted:
        visit.campaign.mutes.get_or_create(player=reader.player, party=party)
        pigeonholes.empty(visit.campaign, reader, party)
    else:
        visit.campaign.mutes.filter(player=reader.player, party=party).delete()
