"""The chapters and their topics, and the settings under which each applies.

A topic's text is the partial of its key in templates/rulebook/chapters/CHAPTER.html.
"""

from collections.abc import Callable
from typing import NamedTuple

from rules.world.settings import Settings

Test = Callable[[Settings], bool]


def _always(settings: Settings) -> bool:
    return True


def _at_court(settings: Settings) -> bool:
    return settings.court


class Topic(NamedTuple):
    key: str
    # The theme's words fill its braces.
    title: str
    applies: Test = _always

    def heading(self, words: dict[str, str]) -> str:
        text = self.title.format_map(words)
        return text[0].upper() + text[1:]


class Chapter(NamedTuple):
    # The opening chapter has none: it is the book's own address.
    slug: str
    title: str
    topics: tuple[Topic, ...]
    applies: Test = _always

    @property
    def template(self) -> str:
        return f"rulebook/chapters/{self.slug or 'opening'}.html"


CHAPTERS = (
    Chapter(
        "",
        "In two minutes",
        (Topic("summary", "How to play"), Topic("terms", "The terms of this game")),
    ),
    Chapter(
        "turn",
        "The turn",
        (
            Topic("orders", "Orders"),
            Topic("regent", "Who moves first"),
            Topic("replies", "Replies"),
            Topic("closing", "When the turn closes"),
            Topic("absence", "Missing a turn"),
        ),
    ),
    Chapter(
        "winning",
        "Winning",
        (
            Topic("victory", "How to win"),
            Topic("boards", "How points are scored"),
            Topic("appeals", "Appeals for Glory"),
            Topic("resigning", "Resigning"),
        ),
    ),
    Chapter(
        "map",
        "The map",
        (
            Topic("key", "Reading the map"),
            Topic("legions", "{legions}"),
            Topic("strongholds", "{strongholds}"),
            Topic("marching", "Marching"),
            Topic("supply", "Supply", lambda settings: settings.supply),
            Topic("recovery", "Replacing losses"),
            Topic("regrouping", "Detaching and merging"),
            Topic("fog", "The fog", lambda settings: settings.fog),
        ),
    ),
    Chapter(
        "battles",
        "Battles",
        (
            Topic("battle", "Who fights"),
            Topic("zones", "Zone battles", lambda settings: settings.battles == "zones"),
            Topic("tabletop", "On the table", lambda settings: settings.battles == "tabletop"),
            Topic("clash", "The clash"),
            Topic("aftermath", "After the battle"),
        ),
    ),
    Chapter(
        "diplomacy",
        "Diplomacy",
        (
            Topic("relations", "Where you stand"),
            Topic("war", "Declaring war", lambda settings: settings.declarations),
            Topic("peace", "Making peace"),
            Topic("alliances", "Alliances"),
        ),
    ),
    Chapter(
        "court",
        "The court",
        (
            Topic("avatar", "Your avatar"),
            Topic("tribute", "Tribute"),
            Topic("bazaar", "The bazaar"),
            Topic("powers", "Powers"),
            Topic("attachments", "Attachments"),
            Topic("cards", "Combat cards"),
            Topic("promotion", "Levelling up"),
            Topic("rituals", "Rituals"),
            Topic("events", "Event cards"),
        ),
        _at_court,
    ),
    Chapter(
        "vendettas",
        "Quarrels",
        (
            Topic("quarrels", "Demands and insults"),
            Topic("vendettas", "Vendettas"),
            Topic("feuds", "Blood feuds"),
            Topic("duels", "Single combat"),
            Topic("training", "Training a praetor"),
        ),
        _at_court,
    ),
    Chapter("twists", "Twists", (Topic("twists", "Twists"), Topic("standoff", "The standoff"))),
    Chapter(
        "fair-play",
        "Fair play",
        (
            Topic("secrets", "Who knows what"),
            Topic("umpire", "The umpire"),
            Topic("dice", "The dice"),
        ),
    ),
    Chapter(
        "catalogue",
        "The catalogue",
        (
            Topic("all-legions", "{legions} for hire"),
            Topic("all-praetors", "Praetors"),
            Topic("all-artifacts", "Artifacts"),
            Topic("all-relics", "Relics"),
            Topic("all-cards", "Combat cards"),
            Topic("all-rituals", "Rituals"),
            Topic("all-events", "Event cards"),
            Topic("all-places", "{strongholds}"),
            Topic("all-strangers", "Hosts and strangers"),
            Topic("all-abilities", "Abilities"),
            Topic("all-perks", "Perks and flaws"),
            Topic("all-presets", "Ready-made avatars"),
            Topic("all-moves", "Duelling moves"),
        ),
        _at_court,
    ),
)

PLACES = {topic.key: (chapter, topic) for chapter in CHAPTERS for topic in chapter.topics}


def applies(key: str, settings: Settings) -> bool:
    chapter, topic = PLACES[key]
    return chapter.applies(settings) and topic.applies(settings)


def chapters_for(settings: Settings) -> dict[str, Chapter]:
    """By slug, without what is switched off."""
    return {
        chapter.slug: chapter._replace(
            topics=tuple(topic for topic in chapter.topics if topic.applies(settings))
        )
        for chapter in CHAPTERS
        if chapter.applies(settings)
    }
