"""Who can write to whom. A party is a state, with all its seats, or the umpires together.

A channel is PUBLIC, ALLIANCE or, for private messages, the other party.
"""

from typing import NamedTuple

from django.utils.crypto import salted_hmac

from campaign_site.campaigns.models import Campaign, new_secret
from campaign_site.cantons.liveries import Livery
from campaign_site.journal.bells import Reader
from campaign_site.journal.sitting import Sitting
from campaign_site.journal.visits import Visit
from campaign_site.players.models import Player
from rules.world.ids import StateId

PUBLIC, ALLIANCE, UMPIRE = "public", "alliance", "umpire"
# Where the umpire's count of reported messages is kept.
REPORTED = "reported"


class Channel(NamedTuple):
    key: str
    name: str
    # A state's, in a private channel.
    livery: Livery | None = None
    unread: int = 0


def party_of_state(state: StateId) -> str:
    return f"state-{state}"


def party_of(reader: Reader) -> str:
    return party_of_state(reader.seat.state.key) if reader.seat else UMPIRE


def signature_of(reader: Reader) -> str:
    return str(reader.seat) if reader.seat else "The umpire"


def liveries_of(sitting: Sitting) -> dict[str, Livery]:
    return {party_of_state(state): livery for state, livery in sitting.liveries.items()}


def readers_of(sitting: Sitting) -> list[Reader]:
    seated = [Reader(seat.player, seat) for seat in sitting.seats if seat.player]
    return seated + [Reader(umpire, None) for umpire in sitting.impartial_umpires]


def channels_of(visit: Visit) -> dict[str, Channel]:
    """All that the visitor may open."""
    campaign, reader = visit.campaign, visit.reader
    if not campaign.has_messages:
        return {}
    channels = [Channel(PUBLIC, "Everyone")]
    if reader and campaign.talk == Campaign.Talk.ALL:
        if reader.seat:
            channels.append(Channel(ALLIANCE, "Your alliance"))
        others = liveries_of(visit.sitting)
        others.pop(party_of(reader), None)
        channels += [Channel(party, livery.name, livery) for party, livery in others.items()]
        if reader.seat and visit.sitting.impartial_umpires:
            channels.append(Channel(UMPIRE, "The umpire"))
    return {each.key: each._replace(unread=visit.unread.get(each.key, 0)) for each in channels}


def allies_of(visit: Visit) -> list[str]:
    own = visit.own_seat.state.key if visit.own_seat else None
    return [party_of_state(ally) for ally in visit.view.side(own) if ally != own] if own else []


def key_for(campaign: Campaign, player: Player, token: str) -> str:
    """The same for one form sent twice, and beyond anyone else's guessing."""
    said = f"{campaign.slug}/{player.pk}/{token or new_secret()!a}"
    return salted_hmac("press", said, algorithm="sha256").hexdigest()[:32]
