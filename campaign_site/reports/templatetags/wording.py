"""Filters for pages, mail and the phrasebooks."""

from collections.abc import Iterable, Mapping
from datetime import datetime, timedelta
from functools import lru_cache
from zoneinfo import ZoneInfo

from django import template
from django.contrib.humanize.templatetags.humanize import ordinal as ordinal
from django.utils import timezone
from django.utils.dateformat import format as format_date
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import get_text_list

from campaign_site.players.models import Player
from campaign_site.reports.wording import Teller
from rules.politics.alliances import joining_price
from rules.world.catalogue.boons import describe_boon
from rules.world.households import Goal, Omen
from rules.world.play import Problem

register = template.Library()
register.filter(joining_price)
register.filter(ordinal)


@register.filter
def count(number: int) -> str:
    return f"{number:,}".replace("-", "−")


@register.filter
def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−") if number else "0"


@register.filter
def listed(names: Iterable[object]) -> str:
    return str(get_text_list([str(name) for name in names], "and"))


@register.filter
def of(mapping: Mapping[object, object], key: object) -> object:
    return mapping.get(key)


@register.filter
def worded_by(problem: Problem, teller: Teller) -> str:
    return teller.problem(problem)


@register.filter
def goal_by(goal: Goal, teller: Teller) -> str:
    return teller.say("goal", goal.kind, goal)


@register.filter
def portent(omen: Omen, words: Mapping[str, str]) -> str:
    return describe_boon(omen.boon, omen.amount, words)


@register.filter
def duration(span: timedelta) -> str:
    """Two units at most: "2 d 4 h", "35 min"."""
    hours, minutes = divmod(max(0, int(span.total_seconds())) // 60, 60)
    days, hours = divmod(hours, 24)
    parts = [(days, "d"), (hours, "h")] if days else [(hours, "h"), (minutes, "min")]
    return " ".join(f"{amount} {unit}" for amount, unit in parts if amount) or "under a minute"


@register.filter
def moment(when: datetime) -> str:
    """In the time zone now active, which for mail is its reader's."""
    return format_date(timezone.localtime(when), "D j M, H:i T")


@register.simple_tag(takes_context=True)
def when(context: template.Context, at: datetime) -> SafeString:
    """A moment in the reader's own time zone."""
    reader = context.get("user")
    return _time_in(reader.zone if isinstance(reader, Player) else None, at)


@lru_cache(maxsize=2_000)
def _time_in(zone: ZoneInfo | None, at: datetime) -> SafeString:
    with timezone.override(zone):
        return format_html('<time datetime="{}">{}</time>', at.isoformat(), moment(at))


@register.simple_tag(takes_context=True)
def phrase(context: template.Context, section: str, key: str) -> str:
    """Within a phrase, another about the same thing."""
    teller: Teller = context["teller"]
    return teller.say(section, key, context["raw"])
