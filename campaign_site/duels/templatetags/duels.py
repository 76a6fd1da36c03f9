from django import template

from campaign_site.duels.combats import replays_in
from campaign_site.reports.wording import Teller

register = template.Library()
register.filter(replays_in)


@register.filter
def entry_named_by(key: str, teller: Teller) -> str:
    return teller.name("entry", key)
