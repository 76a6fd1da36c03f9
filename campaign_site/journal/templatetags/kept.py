"""Parts of pages that come out the same every time, and so are made once."""

from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.template.base import Node, Parser, TextNode, Token
from django.template.loader import render_to_string
from django.templatetags.static import StaticNode
from django.utils.safestring import SafeString

register = template.Library()


@register.tag
def static(parser: Parser, token: Token) -> Node:
    """Django's own, but a file that is named outright is looked up as the template is read."""
    node = StaticNode.handle_token(parser, token)
    is_fixed = isinstance(node.path.var, str) and not (node.path.filters or node.varname)
    return TextNode(node.render(template.Context())) if is_fixed else node


@register.simple_tag
@lru_cache(maxsize=4_000, typed=True)
def include_kept(name: str, **values: Hashable) -> SafeString:
    """`include … only`, for values that never change. It sees nothing else, so it cannot leak."""
    return render_to_string(name, values)
