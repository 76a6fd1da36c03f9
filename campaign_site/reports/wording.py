"""Sentences. Each is a small Django template in a phrasebook, templates/wording/*.toml."""

import tomllib
from collections.abc import Iterable, Iterator
from functools import cache

from django.conf import settings
from django.template import Context, Engine, Template
from msgspec import Struct

from rules.court.decoys import image
from rules.politics.ledger import Scored
from rules.world.ids import Noun, translate
from rules.world.pieces import Legion
from rules.world.play import Event, Order, Problem, Question, Reply, tag_of
from rules.world.position import Position, View


@cache
def phrasebook() -> dict[tuple[str, str], Template]:
    # Sentences are plain text: whatever page shows one escapes it.
    engine = Engine(autoescape=False, builtins=["campaign_site.reports.templatetags.wording"])
    return {
        (section, key): engine.from_string(text)
        for file in sorted((settings.ROOT / "templates" / "wording").glob("*.toml"))
        for section, phrases in tomllib.loads(file.read_text("utf-8")).items()
        for key, text in phrases.items()
    }


def _known(position: Position) -> Iterator[Legion]:
    """Any that an order might name: remembered, announced, a known decoy, or in sight."""
    if isinstance(position, View):
        yield from (each.legion for each in position.sightings.values() if each.legion)
    yield from (twist.legion for twist in position.twists.values())
    for household in position.court.households.values() if position.court else ():
        decoys = (each for each in household.decoys if each.of in position.legions)
        yield from (image(position, decoy) for decoy in decoys)
    yield from position.legions.values()


class Teller:
    """Words things in a theme, with the names that some views know. The last view is the latest."""

    def __init__(self, words: dict[str, str], *views: Position) -> None:
        self.words = words
        self._latest = views[-1]
        self._legions = {x.id: x.name for view in views for x in _known(view)}

    def name(self, noun: Noun, key: str) -> str:
        if noun == "canton":
            return self._latest.board[key].name
        if noun == "legion":
            return self._legions.get(key, f"a lost {self.words['legion']}")
        if noun == "entry":
            return self._latest.codex.entries[key].name if key else "a face-down card"
        return self._latest.states[key].name

    def say(self, section: str, key: str, about: Struct | None = None) -> str:
        """Phrases see the struct's fields with names for ids, and the struct itself as `raw`."""
        fields = translate(about, self.name) if about else {}
        context = Context(
            fields | {"words": self.words, "raw": about, "teller": self}, autoescape=False
        )
        return " ".join(phrasebook()[section, key].render(context).split())

    def order(self, order: Order) -> str:
        return self.say("order", tag_of(order), order)

    def option(self, order: Order) -> str:
        section = "option" if ("option", tag_of(order)) in phrasebook() else "order"
        return self.say(section, tag_of(order), order)

    def question(self, question: Question) -> str:
        return self.say("question", question.kind, question.about)

    def reply(self, reply: Reply) -> str:
        return self.say("reply", tag_of(reply), reply)

    def problem(self, problem: Problem) -> str:
        return self.say("problem", problem.cause, problem)

    def cause(self, entry: Scored) -> str:
        return self.say("cause", entry.cause, entry)

    def sentences(self, events: Iterable[Event], section: str = "event") -> list[str]:
        """Those of the events that the section has something to say about."""
        worded = (event for event in events if (section, tag_of(event)) in phrasebook())
        return [line for event in worded if (line := self.say(section, tag_of(event), event))]
