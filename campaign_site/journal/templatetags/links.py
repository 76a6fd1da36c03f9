"""What depends on the visit: links, which stay in the seat an umpire is acting for, and names."""

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from campaign_site.journal.visits import Visit

register = template.Library()
register.filter(Visit.occupant)
register.filter(Visit.name_of)


@register.simple_tag(takes_context=True)
def link(context: template.Context, name: str, *args: object, **query: object) -> str:
    url: str = context["visit"].url(name, *args, **query)
    return url


@register.simple_tag(takes_context=True)
def posts(context: template.Context, name: str, *args: object) -> SafeString:
    """The attributes that have a button post its form there, with or without JavaScript."""
    return format_html('formaction="{0}" hx-post="{0}"', link(context, name, *args))
