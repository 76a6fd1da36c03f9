"""How a notice of each kind reads. Each app's `letters` module registers its own kinds."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.template.loader import render_to_string
from django.utils import timezone

from campaign_site.notices.models import Notice


@dataclass(frozen=True)
class Letter:
    subject: str
    text: str
    # A section of a page: `wrapping` puts the page round one or several.
    html: str = ""
    # A PNG, which the HTML shows by its `content_id`.
    picture: bytes = b""


def content_id(picture: bytes) -> str:
    return f"{sha256(picture).hexdigest()[:24]}@regency.invalid"


# None means that there is no longer anything to say.
Composer = Callable[[Notice], Letter | None]
COMPOSERS: dict[str, Composer] = {}
SERIES: dict[str, str] = {}


def composes(kind: str, *, one_per: str = "") -> Callable[[Composer], Composer]:
    """With `one_per`, unsent notices that agree on that key of `about` make one letter.

    The composer gets the latest, with the others' `about` listed in its own as `earlier`.
    """

    def register(composer: Composer) -> Composer:
        COMPOSERS[kind] = composer
        if one_per:
            SERIES[kind] = one_per
        return composer

    return register


def letter(template: str, subject: str, context: dict[str, Any], picture: bytes = b"") -> Letter:
    """A letter from templates/mail/`template`.txt and .html."""
    context = context | {"subject": subject, "site": settings.SITE_URL}
    if picture:
        context["picture"] = f"cid:{content_id(picture)}"
    text, html = (render_to_string(f"mail/{template}.{end}", context) for end in ("txt", "html"))
    return Letter(subject, text, html, picture)


def compose(notice: Notice) -> Letter | None:
    with timezone.override(notice.player.zone if notice.player else None):
        return COMPOSERS[notice.kind](notice)


@composes("written")
def already_written(notice: Notice) -> Letter:
    return Letter(notice.about["subject"], notice.about["text"])
