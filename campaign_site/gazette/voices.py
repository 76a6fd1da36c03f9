"""Claims into sentences. A voice is templates/*/voices/THEME.toml, laid over the classic one."""

import tomllib
from collections import Counter
from functools import cache
from typing import Any, NamedTuple
from zlib import crc32

from django.conf import settings
from django.template import Context, Engine, Library, Template
from django.utils.text import capfirst

from campaign_site.campaigns.models import Campaign
from campaign_site.gazette.stories import Claim, Story
from campaign_site.reports.templatetags.wording import listed, ordinal
from campaign_site.reports.wording import Teller
from rules.world.ids import translate
from rules.world.play import Event

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
PLACES = ("", "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
NEUTRALS = "the neutrals"

register = Library()


@register.filter
def spelt(number: int) -> str:
    return NUMBERS[number] if 0 <= number < len(NUMBERS) else f"{number:,}"


@register.filter
def nth(number: int) -> str:
    return PLACES[number] if number < len(PLACES) else str(ordinal(number))


@register.filter
def so_often(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number) or f"{spelt(number)} times"


@register.filter
def men(number: int) -> str:
    return f"{number:,} men" if number > 1 else ("no men", "one man")[number]


@register.filter
def approach(start: str, forced: bool) -> str:
    return f" {'by a forced march' if forced else 'all the way'} from {start}" if start else ""


@cache
def phrases(theme: str) -> dict[tuple[str, str], list[Template]]:
    # Sentences are plain text: whatever page shows one escapes it.
    engine = Engine(
        autoescape=False, builtins=["campaign_site.reports.templatetags.wording", __name__]
    )
    return {
        (section, key): [engine.from_string(text) for text in texts]
        for name in ("classic", theme)
        for file in sorted((settings.ROOT / "templates").glob(f"*/voices/{name}.toml"))
        for section, keys in tomllib.loads(file.read_text("utf-8")).items()
        for key, texts in keys.items()
    }


class Article(NamedTuple):
    story: Story
    headline: str
    text: str


class Voice:
    """It takes each key's phrases in rotation, from a start that depends on nothing secret."""

    def __init__(self, campaign: Campaign, teller: Teller, issue: int = 0) -> None:
        self.teller = teller
        self._phrases = phrases(campaign.theme)
        self._salt, self._issue = campaign.name, issue
        self._used: Counter[tuple[str, str]] = Counter()

    def knows(self, told: Claim, section: str) -> bool:
        return (section, told.key) in self._phrases

    def say(self, told: Claim, section: str = "line") -> str:
        place = section, told.key
        if isinstance(told.event, Event) and not self.knows(told, section):
            return " ".join(self.teller.sentences([told.event]))
        start = crc32(f"{self._salt}/{section}/{told.key}".encode()) + self._issue
        options = self._phrases[place]
        phrase = options[(start + self._used[place]) % len(options)]
        self._used[place] += 1
        text = phrase.render(Context(self._context(told), autoescape=False))
        return str(capfirst(" ".join(text.split())))

    def paragraph(self, claims: list[Claim]) -> str:
        return " ".join(map(self.say, claims))

    def article(self, story: Story) -> Article:
        return Article(story, self.say(story.headline, "headline"), self.paragraph(story.claims))

    def _context(self, told: Claim) -> dict[str, Any]:
        fields = translate(told.event, self.teller.name) if told.event else {}
        facts = {name: self._named(name, fact) for name, fact in told.facts.items()}
        raw = told.event or told.facts
        return fields | facts | {"words": self.teller.words, "raw": raw, "teller": self.teller}

    def _named(self, name: str, fact: Any) -> object:
        """A fact's name says what kind of id it holds."""
        match name:
            case "state" | "other":
                return self.teller.name("state", fact) if fact else NEUTRALS
            case "states" | "others":
                return listed(self.teller.name("state", each) for each in fact) or NEUTRALS
            case "canton":
                return self.teller.name("canton", fact)
            case "cantons":
                return listed(self.teller.name("canton", each) for each in fact)
            case "board":
                return fact.title()
            case "boards":
                return listed(each.title() for each in fact)
        return fact
