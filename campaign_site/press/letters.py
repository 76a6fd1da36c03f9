"""Mail that says there is something to read, but not what it is."""

from collections.abc import Iterable
from datetime import timedelta

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.bells import Reader
from campaign_site.notices.letters import Letter, composes, letter
from campaign_site.notices.models import Notice
from campaign_site.notices.outbox import queue_sparingly
from campaign_site.players.models import Player
from campaign_site.press.models import Complaint
from campaign_site.press.parties import ALLIANCE, PUBLIC, REPORTED, channels_of
from campaign_site.reports.letters import visit_for

# Time to read it on the site first.
GRACE = timedelta(minutes=15)
# The least between two mails to one person about one campaign.
REST = timedelta(hours=6)


def _tell(kind: str, players: Iterable[Player], **about: int) -> None:
    """One notice waits at a time, and is worded with whatever is unread when it goes."""
    topic = "/".join([kind, *map(str, about.values())])
    notices = (Notice(kind=kind, player=player, about=about, topic=topic) for player in players)
    queue_sparingly(notices, GRACE, REST)


def tell_later(campaign: Campaign, readers: Iterable[Reader]) -> None:
    _tell("message", (reader.player for reader in readers), campaign=campaign.pk)


def tell_operators() -> None:
    _tell("complaint", Player.operators())


@composes("message")
def unread(notice: Notice) -> Letter | None:
    if not (visit := visit_for(notice)):
        return None
    channels = channels_of(visit).values()
    waiting = [each for each in channels if each.unread and each.key not in (PUBLIC, ALLIANCE)]
    reported = visit.unread.get(REPORTED)
    if not (waiting or reported):
        return None
    context = {"visit": visit, "waiting": waiting, "reported": reported}
    return letter("message", f"{visit.campaign.name}: messages are waiting for you", context)


@composes("complaint")
def complaint(notice: Notice) -> Letter | None:
    waiting = Complaint.objects.filter(for_operator=True, settled=False).count()
    subject = "Reported messages are waiting for you"
    return letter("complaint", subject, {"waiting": waiting}) if waiting else None
