"""Links to the rules: `{% rule "supply" %}` on any page, and `{% see %}` within the book."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from campaign_site.rulebook.contents import PLACES, Topic, applies
from campaign_site.rulebook.editions import shipped_edition
from campaign_site.rulebook.figures import fixed_figures
from rules.briefings import SHIPPED, Shipped
from rules.world.settings import Settings

register = template.Library()
register.filter(Topic.heading)
register.simple_tag(fixed_figures)


@register.simple_tag(takes_context=True)
def rule(context: template.Context, key: str, label: str = "") -> str:
    """A help link to a topic, or nothing where the topic does not apply."""
    chapter, topic = PLACES[key]
    within = [chapter.slug] if chapter.slug else []
    if visit := context.get("visit"):
        if not applies(key, visit.view.settings):
            return ""
        address, words = visit.url("rulebook:campaign", *within), visit.campaign.words
    elif book := next((b for b in SHIPPED if applies(key, shipped_edition(b).settings)), None):
        address = reverse("rulebook:shipped", args=[book, *within])
        words = shipped_edition(book).words
    else:
        return ""
    return format_html(
        '<a class="rule" href="{}#{}">{}</a>', address, key, label or topic.heading(words)
    )


@register.simple_tag(takes_context=True)
def see(context: template.Context, key: str, text: str) -> str:
    slug = PLACES[key][0].slug
    return format_html('<a href="{}{}#{}">{}</a>', context["root"], slug and f"{slug}/", key, text)


@register.simple_tag
def shipped_books() -> list[tuple[str, Shipped, Settings]]:
    return [(key, each, shipped_edition(key).settings) for key, each in SHIPPED.items()]


@register.filter
def an(noun: str) -> str:
    """A theme's word may begin with a vowel."""
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"
