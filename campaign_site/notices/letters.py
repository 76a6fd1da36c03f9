"""How a notice of each kind reads. Each app's `letters` module registers its own kinds."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from campaign_site.notices.models import Notice


@dataclass(frozen=True)
class Letter:
    subject: str
    text: str
    html: str = ""


# None means that there is no longer anything to say.
Composer = Callable[[Notice], Letter | None]
COMPOSERS: dict[str, Composer] = {}


def composes(kind: str) -> Callable[[Composer], Composer]:
    def register(composer: Composer) -> Composer:
        COMPOSERS[kind] = composer
        return composer

    return register


def letter(template: str, subject: str, context: dict[str, Any]) -> Letter:
    """A letter from templates/mail/`template`.txt and .html."""
    context = context | {"subject": subject, "site": settings.SITE_URL}
    text, html = (render_to_string(f"mail/{template}.{end}", context) for end in ("txt", "html"))
    return Letter(subject, text, html)


def compose(notice: Notice) -> Letter | None:
    with timezone.override(notice.player.zone if notice.player else None):
        return COMPOSERS[notice.kind](notice)


@composes("written")
def already_written(notice: Notice) -> Letter:
    return Letter(notice.about["subject"], notice.about["text"])
