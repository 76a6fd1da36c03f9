"""A player's deadlines in iCalendar (RFC 5545)."""

import re
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from itertools import starmap
from uuid import NAMESPACE_URL, uuid5

from django.conf import settings
from icalendar import Calendar, Event, Timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Turn
from campaign_site.players.models import Player

REFRESH = timedelta(hours=1)
# A TEXT value may hold none.
CONTROLS = re.compile(r"[\x00-\x1f\x7f]+")
END = b"END:VCALENDAR\r\n"


@lru_cache(maxsize=10_000)
def _deadline(
    slug: str, name: str, turn: int, revision: int, revised: datetime, deadline: datetime
) -> bytes:
    """Its UID rests on the turn's number, so a moved deadline or an undo updates the one event.

    It is kept because every player's calendar asks for the same event, hour after hour.
    """
    path, event = Campaign(slug=slug).get_absolute_url(), Event()
    link = settings.SITE_URL + path
    event.add("uid", str(uuid5(NAMESPACE_URL, f"{path}#{turn}")))
    event.add("sequence", revision)
    # With no METHOD, this is when the event was last revised.
    event.add("dtstamp", revised.astimezone(UTC))
    event.add("dtstart", deadline.astimezone(UTC))
    event.add("summary", f"{CONTROLS.sub(' ', name)}: turn {turn} closes")
    event.add("description", f"It closes sooner if everyone is ready.\n{link}")
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    written: bytes = event.to_ical()
    return written


def feed_of(player: Player) -> bytes:
    calendar = Calendar()
    calendar.add("prodid", "-//Regency//Deadlines//EN")
    calendar.add("version", "2.0")
    # RFC 7986's name, and the one that older programs read.
    calendar.add("name", "Regency")
    calendar.add("x-wr-calname", "Regency")
    calendar.add("refresh-interval", REFRESH, parameters={"VALUE": "DURATION"})
    turns = Turn.objects.filter(
        campaign__in=Campaign.of(player),
        campaign__status=Campaign.Status.RUNNING,
        closed=None,
        paused=None,
        deadline__isnull=False,
    )
    told = "campaign__slug", "campaign__name", "number", "revision", "revised", "deadline"
    events = b"".join(starmap(_deadline, turns.order_by("pk").values_list(*told)))
    if not events:
        # A calendar must hold at least one component.
        calendar.add_component(Timezone.from_tzid("UTC"))
    content: bytes = calendar.to_ical()
    return content.removesuffix(END) + events + END
