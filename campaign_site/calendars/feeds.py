"""A player's deadlines in iCalendar (RFC 5545)."""

import re
from datetime import UTC, timedelta
from uuid import NAMESPACE_URL, uuid5

from django.conf import settings
from icalendar import Calendar, Event, Timezone

from campaign_site.campaigns.models import Campaign
from campaign_site.journal.models import Turn
from campaign_site.players.models import Player

REFRESH = timedelta(hours=1)
# A TEXT value may hold none.
CONTROLS = re.compile(r"[\x00-\x1f\x7f]+")


def _deadline(turn: Turn) -> Event:
    """Its UID rests on the turn's number, so a moved deadline or an undo updates the one event."""
    assert turn.deadline
    campaign, event = turn.campaign, Event()
    link = settings.SITE_URL + campaign.get_absolute_url()
    event.add("uid", str(uuid5(NAMESPACE_URL, f"{campaign.get_absolute_url()}#{turn.number}")))
    event.add("sequence", turn.revision)
    # With no METHOD, this is when the event was last revised.
    event.add("dtstamp", turn.revised.astimezone(UTC))
    event.add("dtstart", turn.deadline.astimezone(UTC))
    event.add("summary", f"{CONTROLS.sub(' ', campaign.name)}: turn {turn.number} closes")
    event.add("description", f"It closes sooner if everyone is ready.\n{link}")
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    return event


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
    for turn in turns.select_related("campaign").defer("campaign__briefing_json").order_by("pk"):
        calendar.add_component(_deadline(turn))
    if not calendar.subcomponents:
        # A calendar must hold at least one component.
        calendar.add_component(Timezone.from_tzid("UTC"))
    content: bytes = calendar.to_ical()
    return content
