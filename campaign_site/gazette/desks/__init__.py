"""Each desk finds the stories of one kind in a turn's news."""

from campaign_site.gazette.desks import boards, court, field, notices, treaties
from campaign_site.gazette.stories import News, Story
from rules.world.play import Event

DESKS = (notices, court, treaties, field, boards)
# The events that some desk tells of.
TOLD: tuple[type[Event], ...] = (
    *notices.WEIGHTS,
    *court.TOLD,
    *treaties.TOLD,
    *field.TOLD,
    *boards.TOLD,
)


def stories_in(news: News) -> list[Story]:
    """The weightiest first."""
    stories = [story for desk in DESKS for story in desk.stories(news)]
    return sorted(stories, key=lambda story: -story.weight)
