"""Small pictures for pages: `{% emblem livery %}` and `{% icon "name" %}`."""

from functools import lru_cache

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign_site.cantons.drawing.sprite import sprite_url
from campaign_site.cantons.liveries import NEUTRAL, Livery

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=1_000)
def emblem(livery: Livery | None) -> SafeString:
    """A shield to stand beside a state's name; with no livery, the neutrals'."""
    livery = livery or NEUTRAL
    return format_html(
        '<svg class="emblem" width="1.2em" height="1.32em" viewBox="0 0 20 22" aria-hidden="true">'
        '<path d="M1 1h18v10q0 7-9 10-9-3-9-10z" fill="{}" stroke="#0006"/>'
        '<use href="{}#{}" x="3" y="3" width="14" height="14" fill="{}"/></svg>',
        livery.colour,
        sprite_url(),
        livery.emblem,
        livery.ink,
    )


@register.simple_tag
@lru_cache(maxsize=1_000)
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" width="1.2em" height="1.2em" fill="currentColor" aria-hidden="true">'
        '<use href="{}#{}"/></svg>',
        sprite_url(),
        name,
    )
