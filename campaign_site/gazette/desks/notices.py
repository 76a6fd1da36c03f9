"""Events that are a story by themselves. Each needs only a weight here, and a headline."""

from collections.abc import Iterator

from campaign_site.gazette.stories import Desk, News, Story, claim
from rules.court.events import EventPlayed
from rules.court.hosts import HostDescended
from rules.court.vendettas import BloodFeudDeclared
from rules.field.engagements import EngagementOpened
from rules.field.prizes import TwistEnded
from rules.field.standoffs import NeutralsHeld, TwistFought
from rules.field.twists import StandoffOpened, TwistAnnounced
from rules.politics.resigning import StateResigned
from rules.politics.victory import CampaignLocked, StateOut
from rules.world.play import Event, tag_of

WEIGHTS: dict[type[Event], tuple[Desk, int]] = {
    StateOut: ("realm", 95),
    StateResigned: ("realm", 70),
    CampaignLocked: ("realm", 30),
    EngagementOpened: ("field", 14),
    TwistAnnounced: ("realm", 36),
    StandoffOpened: ("field", 38),
    NeutralsHeld: ("field", 30),
    TwistFought: ("field", 34),
    TwistEnded: ("realm", 42),
    BloodFeudDeclared: ("treaties", 70),
    HostDescended: ("realm", 50),
    EventPlayed: ("realm", 20),
}
# A prize that nobody took is less news than any battle.
UNCLAIMED: tuple[Desk, int] = ("realm", 8)


def stories(news: News) -> Iterator[Story]:
    pending = {engagement.id for engagement in news.after.engagements}
    for event in news.events:
        if isinstance(event, EngagementOpened) and event.battle not in pending:
            continue
        if filed := WEIGHTS.get(type(event)):
            if isinstance(event, TwistEnded) and not event.winners:
                filed = UNCLAIMED
            told = claim(tag_of(event), event)
            about = event.announced if isinstance(event, TwistAnnounced) else event
            yield Story(*filed, told, [told], getattr(about, "canton", None))
