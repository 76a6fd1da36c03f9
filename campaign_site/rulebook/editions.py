"""One campaign's printing of the rules."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Any, Self

from django.http import Http404
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from campaign_site.rulebook.contents import Chapter, chapters_for
from campaign_site.rulebook.examples import Examples
from campaign_site.rulebook.figures import fixed_figures
from rules.briefings import SHIPPED
from rules.world.briefing import Briefing
from rules.world.catalogue.codex import Codex
from rules.world.opening import codex_of
from rules.world.settings import Settings
from rules.world.theme import themes

CHAPTERS_KEPT = 200


@dataclass(frozen=True)
class Edition:
    """All that the text is made from. None of it is secret, so any readers may share a printing."""

    theme: str
    settings: Settings
    codex: Codex | None = field(hash=False)

    @classmethod
    def of(cls, briefing: Briefing) -> Self:
        codex = codex_of(briefing) if briefing.settings.court else None
        return cls(briefing.theme, briefing.settings, codex)

    @property
    def words(self) -> dict[str, str]:
        return themes()[self.theme].words

    @property
    def stylesheet(self) -> str:
        return themes()[self.theme].stylesheet


@cache
def shipped_edition(key: str) -> Edition:
    """A generated map's size and seed change none of its rules."""
    shipped = SHIPPED[key]
    return Edition.of(shipped.build(shipped.states[0], ""))


@lru_cache(maxsize=CHAPTERS_KEPT)
def printed(edition: Edition, chapter: Chapter) -> SafeString:
    """Its links are relative, so it reads the same at any book's address."""
    settings, words, codex = edition.settings, edition.words, edition.codex
    chapters = list(chapters_for(settings).values())
    place = chapters.index(chapter)
    context = {
        "edition": edition,
        "settings": settings,
        "words": words,
        "customs": codex and codex.customs,
        "n": fixed_figures(),
        "examples": Examples(settings, words, codex),
        "chapters": chapters,
        "chapter": chapter,
        "previous": chapters[place - 1] if place else None,
        "next": chapters[place + 1 : place + 2],
        "root": "../" if chapter.slug else "./",
    }
    return render_to_string("rulebook/chapter.html", context)


def opened_at(edition: Edition, slug: str) -> dict[str, Any]:
    """What a page needs to show one chapter."""
    if not (chapter := chapters_for(edition.settings).get(slug)):
        raise Http404
    return {"edition": edition, "chapter": chapter, "text": printed(edition, chapter)}
