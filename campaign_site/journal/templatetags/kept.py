"""Parts of pages that come out the same every time, and so are made once."""

from collections.abc import Hashable
from functools import cache, lru_cache

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static as address_of
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
@cache
def static(path: str) -> str:
    return address_of(path)


@register.simple_tag
@lru_cache(maxsize=4_000, typed=True)
def include_kept(name: str, **values: Hashable) -> SafeString:
    """`include … only`, for values that never change. It sees nothing else, so it cannot leak."""
    return render_to_string(name, values)
